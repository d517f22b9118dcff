"""Cube: chains of pieces on the six faces of a cube, or of many. See docs/cube.md."""
