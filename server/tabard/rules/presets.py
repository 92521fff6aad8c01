"""Ready-made sheets, from which a GM starts instead of filling in a blank one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tabard.rules.sheets import Item, Sheet
from tabard_protocol.phrases import Scalar


@dataclass(frozen=True, slots=True)
class Part:
    """A line of a ready-made sheet, named by the word `preset.<key>`."""

    kind: type[Item]
    key: str
    values: Mapping[str, Scalar] = field(default_factory=dict)
    """Over those of its kind's preset of that key, if there is one."""


@dataclass(frozen=True, slots=True)
class Preset:
    """Named by the word `preset.<key>`, and pictured by `<key>.webp` of the system's art.

    In its values and its parts', an item is given by the key of an earlier part, and a text by a
    word's key.
    """

    kind: type[Sheet]
    key: str
    values: Mapping[str, Scalar]
    parts: tuple[Part, ...] = ()
    size: float = 1
