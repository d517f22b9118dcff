"""Renders pages and public files to the site's bucket."""
