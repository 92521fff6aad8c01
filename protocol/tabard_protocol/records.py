"""What a view holds. A field that is not listed here never leaves the server."""

from typing import Literal

from tabard_protocol import decor, exchange, hotbar, journal, library, measures, sight, sounds
from tabard_protocol.cards import Card, ChartView, MarkView, MeterView
from tabard_protocol.model import Model
from tabard_protocol.phrases import Scalar, Text
from tabard_protocol.rolls import Roll
from tabard_protocol.systems import Boxes, FieldView, Glyph

WINDOW = 100
"""How many messages a view holds, and a page of older ones."""

Unit = Literal["m", "ft"]
WallKind = Literal["wall", "object", "door"]
WallSight = Literal["blocks", "limited", "none"]
"""What a wall does to sight and light. Limited ones stop them at the second that they cross."""
WallWay = Literal["both", "left", "right"]
"""Whom a wall stops: those on this side of it, going from its first end to its second."""
Grid = Literal[
    "square", "hex_odd_rows", "hex_even_rows", "hex_odd_columns", "hex_even_columns", "none"
]
"""Rows are of pointy hexes and columns of flat ones. Counted from 0, those named are shifted."""
Diagonals = Literal["straight", "equal", "alternate", "double"]
"""On squares: as the crow flies, or each diagonal step costs 1, 1 then 2 in turn, or 2."""
DoorState = Literal["open", "closed", "locked"]
RollMode = Literal["public", "gm", "blind", "self"]
Voice = Literal["plain", "ic", "ooc", "emote"]
Sharing = Literal["owner", "team", "all"]
"""Who reads a sheet, besides the GMs."""


class StageView(Model):
    id: str
    scene: str | None
    """The active scene; for a player who was sent to another, that one."""
    paused: bool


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
    grid: Grid
    grid_x: float
    grid_y: float
    """Where the grid's first cell begins."""
    diagonals: Diagonals
    vision: bool
    """Whether players see only what their tokens see."""
    darkness: float
    """From 0 to 1. At 1, tokens see only what is lit or within their darkvision."""
    exploration: bool
    """Whether players keep the map of what they have seen."""


class BarView(Model):
    label: str
    value: float
    max: float
    colour: str
    word: str | None
    """A key of the system's `words`, to show in place of `label`."""
    arcs: tuple[tuple[float, float], ...]
    """If any, it is drawn around the token: each arc's middle, from the facing, and its spread."""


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
    timers: dict[str, int]
    """For the conditions that expire, how many rounds they last after the present one."""
    glyph: Glyph | None
    """What it shows when it has no picture."""
    turns: bool
    """Whether its picture turns with its facing."""
    actor: str | None
    """Nil too for those who may not read that actor's sheet."""
    linked: bool
    sight: float | None
    """How many cells away it sees; nil for any distance. Nil too for those who do not play it."""
    darkvision: float
    """0 too for those who do not play it."""
    light_bright: float
    light_dim: float
    light_colour: str
    """Of the light that it carries, if either radius is above 0."""


class WallView(Model):
    id: str
    scene: str
    x1: float
    y1: float
    x2: float
    y2: float
    kind: WallKind
    state: DoorState | None
    sight: WallSight
    solid: bool
    """Whether it stops moves."""
    way: WallWay
    secret: bool


class LightView(Model):
    id: str
    scene: str
    x: float
    y: float
    bright: float
    dim: float
    colour: str
    intensity: float
    hidden: bool
    """It is put out."""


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
    card: Card | None = None
    retracted: bool = False
    """Its entry has been undone, or abandoned by a rewind."""
    erased: bool = False
    """A GM has removed its contents for good."""


class TeamView(Model):
    id: str
    name: Text
    colour: str


class MemberView(Model):
    id: str
    """A player's seat. One that has no such record is on the team `party`."""
    team: str
    lent_to: str | None
    """The seat that also plays all that this one owns."""


class SettingsView(Model):
    id: str
    values: dict[str, Scalar]
    """Those that were set; the rest have their defaults."""


class ClockView(Model):
    id: str
    minutes: int
    """Of game time, since midnight on the first day."""


class ItemView(Model):
    id: str
    kind: str
    name: str
    values: dict[str, Scalar]
    derived: dict[str, int | float | Text]


class ActorView(Model):
    id: str
    kind: str
    name: str
    picture: str | None
    colour: str
    size: float
    owner: str | None
    team: str | None
    """Nil follows the owner's team; with no owner either, it is on `foes`."""
    sharing: Sharing
    token: str | None
    """For an independent copy, the token whose sheet it is."""
    values: dict[str, Scalar]
    derived: dict[str, int | float | Text | Boxes]
    items: tuple[ItemView, ...]
    bars: tuple[BarView, ...]
    statuses: tuple[str, ...]
    notes: str
    gm_notes: str | None
    """Nil for all but GMs."""


class SideView(Model):
    team: str
    value: int | None
    max: int | None
    notes: tuple[Text, ...]


class EncounterView(Model):
    id: str
    scene: str
    kind: str
    order: int
    round: int
    """0 until it begins."""
    phase: str | None
    ended: bool
    outcome: Text | None
    turn: int | None
    """What `encounter.next` must be given; nil for those who may not send it now."""
    next: Text | None
    """What that command would do."""
    hint: Text | None
    values: dict[str, Scalar]
    """How it was set up; for GMs only."""
    sides: tuple[SideView, ...]
    marks: tuple[MarkView, ...]
    chart: ChartView | None
    meters: tuple[MeterView, ...] = ()


class CombatantView(Model):
    id: str
    encounter: str
    token: str
    place: int
    """In the order of those that the reader sees."""
    initiative: float | None
    group: str | None
    team: str
    hidden: bool
    out: bool
    current: bool
    mine: bool
    """Whether the reader may act for it."""
    note: Text | None


class PromptView(Model):
    id: str
    order: int
    encounter: str | None
    title: Text
    name: Text | None
    """Who is asked; nil for a question to the GM."""
    token: str | None
    actor: str | None
    seat: str | None
    answered: bool
    """A secret answer waits for the others."""
    deadline: int | None
    """Milliseconds since 1970, UTC."""
    mine: bool
    """Whether the reader may answer. If not, the rest is empty."""
    text: Text | None
    action: Text | None
    fields: tuple[FieldView, ...]
    referred: bool
    """A player has chosen, and the GM is to roll."""
    declinable: bool
    """It is a player's action, which the GM may turn down."""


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


COLLECTIONS: dict[str, type[Model]] = {
    "stage": StageView,
    "scenes": SceneView,
    "tokens": TokenView,
    "walls": WallView,
    "lights": LightView,
    "teams": TeamView,
    "members": MemberView,
    "settings": SettingsView,
    "clock": ClockView,
    "actors": ActorView,
    "encounters": EncounterView,
    "combatants": CombatantView,
    "prompts": PromptView,
    "chapters": ChapterView,
    "bookmarks": BookmarkView,
    "withheld": WithheldView,
    **decor.COLLECTIONS,
    **exchange.COLLECTIONS,
    **hotbar.COLLECTIONS,
    **journal.COLLECTIONS,
    **library.COLLECTIONS,
    **measures.COLLECTIONS,
    **sight.COLLECTIONS,
    **sounds.COLLECTIONS,
    "messages": MessageView,
}
