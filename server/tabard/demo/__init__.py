"""Builds demo worlds. The pictures in `art/` are drawn by `python -m scripts.art`."""
