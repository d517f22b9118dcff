"""The Jinja templates and, once built, the scripts and styles."""
