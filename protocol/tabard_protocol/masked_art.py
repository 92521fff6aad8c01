"""Masked art: what a seat may fetch of the pictures that its view does not name."""

from tabard_protocol.model import Model


class ArtAddress(Model):
    address: str
    """Relative to the server's root. Whoever has it can fetch this seat's art, and do no more."""


class ArtTiles(Model):
    """One picture, as far as it is known."""

    width: int
    height: int
    """In pixels."""
    tile: int
    overlap: int
    levels: int
    """Level n is the picture at 1/2^n. The last is a single tile."""
    versions: dict[str, str]
    """Of each tile that shows anything, by `level-column-row`. It changes when the tile does."""


class ArtIndex(Model):
    pictures: dict[str, ArtTiles]
    """By the id of each scene and prop that is `masked` in the view."""
