"""The demo world. Its pictures in `art/` are drawn by `python -m scripts.art`."""
