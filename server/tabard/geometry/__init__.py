"""Plane geometry in cells, y downwards."""
