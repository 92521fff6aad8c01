"""Each seat's saved rolls and actions."""

from tabard_protocol.model import Model
from tabard_protocol.phrases import Scalar
from tabard_protocol.systems import Glyph


class SavedAction(Model):
    action: str
    actor: str | None
    """Nil for whoever is selected."""
    item: str | None
    item_name: str | None
    """Finds the item on a sheet where it has another id."""
    values: dict[str, Scalar]


class SlotView(Model):
    id: str
    place: int
    """From 1 to 10."""
    label: str
    colour: str
    glyph: Glyph
    text: str | None
    """A line for `chat.send`."""
    saved: SavedAction | None


COLLECTIONS: dict[str, type[Model]] = {"hotbar": SlotView}
SENTENCES = {
    "slot_empty": "That slot of the hotbar is empty.",
    "slot_content": "A slot needs a roll, a message or an action, and only one of them.",
}
