"""The demo world's maps and tokens. `python -m scripts.art` draws them all again."""
