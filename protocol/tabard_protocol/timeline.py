"""What marks a world's log: chapters, bookmarks and withheld stretches."""

from tabard_protocol.model import Model


class ChapterView(Model):
    id: str
    number: int
    name: str | None
    first: int
    last: int | None
    """The seq of its last entry; nil while it goes on."""
    time: int | None
    """When it began; nil for the first, which begins with the world."""


class BookmarkView(Model):
    id: str
    seq: int
    name: str
    seat: str
    shared: bool


class WithheldView(Model):
    id: str
    first: int
    last: int
