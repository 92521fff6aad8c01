"""What a view holds. A field that is not listed here never leaves the server."""

from typing import Literal

from tabard_protocol.model import Model
from tabard_protocol.rolls import Roll

WINDOW = 100
"""How many messages a view holds, and a page of older ones."""

Unit = Literal["m", "ft"]
WallKind = Literal["wall", "object", "door"]
DoorState = Literal["open", "closed", "locked"]
RollMode = Literal["public", "gm", "blind", "self"]
Voice = Literal["plain", "ic", "ooc", "emote"]


class StageView(Model):
    id: str
    scene: str | None
    """The active scene: the one that players and spectators see."""


class SceneView(Model):
    id: str
    name: str
    order: int
    width: float
    height: float
    picture: str | None
    distance: float
    """How many of `unit` one cell measures."""
    unit: Unit
    grid_shown: bool
    objects_block: bool


class BarView(Model):
    label: str
    value: float
    max: float
    colour: str


class TokenView(Model):
    id: str
    scene: str
    name: str
    x: float
    y: float
    size: float
    facing: float
    """Degrees clockwise from up."""
    picture: str | None
    colour: str
    owner: str | None
    hidden: bool
    bars: tuple[BarView, ...]
    bars_shown: bool
    conditions: tuple[str, ...]


class WallView(Model):
    id: str
    scene: str
    x1: float
    y1: float
    x2: float
    y2: float
    kind: WallKind
    state: DoorState | None


class LightView(Model):
    id: str
    scene: str
    x: float
    y: float
    bright: float
    dim: float
    colour: str
    intensity: float


class InlineRoll(Model):
    source: str
    """The stretch of the message's text that the roll stands for, such as `[[2d6]]`."""
    roll: Roll


class MessageView(Model):
    id: str
    seq: int
    time: int
    """Milliseconds since 1970, UTC."""
    seat: str
    author: str
    speaker: str | None
    voice: Voice
    mode: RollMode | Literal["whisper"]
    to: tuple[str, ...]
    """The names of the seats whispered to."""
    to_gm: bool
    text: str
    roll: Roll | None
    inline: tuple[InlineRoll, ...]


COLLECTIONS: dict[str, type[Model]] = {
    "stage": StageView,
    "scenes": SceneView,
    "tokens": TokenView,
    "walls": WallView,
    "lights": LightView,
    "messages": MessageView,
}
