"""Builds province maps from cities: projection, Voronoi cells, coastlines and SVG."""
