"""Masked art: what a seat may fetch of the pictures that its view does not name."""

from tabard_protocol.model import Model


class ArtAddress(Model):
    """Where a seat fetches its masked art."""

    address: str
    """A path from the server's root. Whoever has it can fetch this seat's art, and do no more."""


class ArtTiles(Model):
    """The tiles of one picture that a seat may fetch. Its measures are in pixels."""

    width: int
    height: int
    tile: int
    """A tile's side."""
    overlap: int
    """What a tile takes from each neighbour besides."""
    levels: int
    """How many levels there are. Level n is the picture at 1/2^n. The last is a single tile."""
    versions: dict[str, str]
    """The version of each tile that shows anything, by `level-column-row`. It changes when the tile
    does."""


class ArtIndex(Model):
    """All the masked art that a seat may fetch now."""

    pictures: dict[str, ArtTiles]
    """The tiles of each scene and prop that is `masked` in the view, by its id."""
