"""What marks a world's log: chapters, bookmarks and withheld stretches."""

from tabard_protocol.model import Model


class ChapterView(Model):
    """A stretch of the log that makes one session or episode.

    Everyone sees every chapter. The first is always there.
    """

    id: str
    number: int
    """Its number, from 1."""
    name: str | None
    first: int
    """The seq of its first entry."""
    last: int | None
    """The seq of its last entry; nil while it goes on."""
    time: int | None
    """When it began, in milliseconds since 1970; nil for the first, which begins with the world."""


class BookmarkView(Model):
    """A name given to one entry of the log.

    Its author sees it, and so does everyone else if it is `shared`.
    """

    id: str
    seq: int
    name: str
    seat: str
    """The seat that made it."""
    shared: bool
    """Whether everyone sees it."""


class WithheldView(Model):
    """A stretch of the log that only GMs may replay.

    Only GMs see these.
    """

    id: str
    first: int
    """The seq of its first entry."""
    last: int
    """The seq of its last entry."""


COLLECTIONS: dict[str, type[Model]] = {
    "chapters": ChapterView,
    "bookmarks": BookmarkView,
    "withheld": WithheldView,
}
