"""The views of the hotbar, where each seat saves rolls and actions, and the refusals about it."""

from typing import Annotated

from tabard_protocol.model import Model
from tabard_protocol.phrases import Scalar
from tabard_protocol.stored_text import Key, Prose, TextKind
from tabard_protocol.systems import Glyph


class SavedAction(Model):
    """An action of the rules, with its form filled in, kept to be taken again."""

    action: Key
    """The action's key."""
    actor: Key | None
    """The sheet that takes it. Nil is whoever is selected."""
    item: Key | None
    """The id of the sheet's line that it uses, if any."""
    item_name: Prose | None
    """That line's name, which finds it on a sheet where it has another id."""
    values: Annotated[dict[str, Scalar], TextKind.FORM]


class SlotView(Model):
    """One button of a seat's hotbar. It holds either `text` or `saved`.

    Each seat sees only its own.
    """

    id: str
    place: int
    """Its position, from 1 to 10."""
    label: str
    colour: str
    glyph: Glyph
    text: str | None
    """A line for `chat.send`."""
    saved: SavedAction | None
    """An action to take."""


COLLECTIONS: dict[str, type[Model]] = {"hotbar": SlotView}
SENTENCES = {
    "slot_empty": "That slot of the hotbar is empty.",
    "slot_content": "A slot needs a roll, a message or an action, and only one of them.",
}
