"""Ready-made sheets, from which a GM starts instead of filling in a blank one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tabard.rules.sheets import Item, Sheet
from tabard_protocol.phrases import Scalar


@dataclass(frozen=True, slots=True)
class Part:
    """An item of a ready-made sheet, named by the word `preset.<key>`."""

    kind: type[Item]
    """The item's class."""
    key: str
    """The key of its name, by which later parts and the sheet's values can refer to it."""
    values: Mapping[str, Scalar] = field(default_factory=dict)
    """Its fields' values, which override those of its class's preset of that key, if any."""


@dataclass(frozen=True, slots=True)
class Preset:
    """A ready-made sheet, which the GM picks from a gallery.

    In its values and its parts', an item is given by the key of an earlier part, and a text by a
    word's key.
    """

    kind: type[Sheet]
    """The sheet's class."""
    key: str
    """The key of its name, the word `preset.<key>`, and of its picture, `<key>.webp`."""
    values: Mapping[str, Scalar]
    """The values of the sheet's fields."""
    parts: tuple[Part, ...] = ()
    """The sheet's items."""
    size: float = 1
    """The width of its tokens, in cells."""
