"""Uploaded pictures and sounds on disk, and the tiles cut from them."""
