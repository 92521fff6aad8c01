"""The demos' maps and tokens. `python -m scripts.art` draws them all again."""
