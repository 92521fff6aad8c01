"""The messages of the websocket, each one msgpack map named by `t`."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StringConstraints

from tabard_protocol.api import Watch
from tabard_protocol.delta_ops import Op, View
from tabard_protocol.model import Coordinate, Id, Input, Model, Plain, Role, Seq
from tabard_protocol.refusals import Refusal, Value

PROTOCOL = 1

CLOSE_REFUSED = 4403
"""The close code after a refusal that reconnecting cannot cure."""

MAX_TOKENS = 500
"""How many tokens one command or one drag may carry."""
MAX_WAYPOINTS = 32


class Point(Input):
    x: Coordinate
    y: Coordinate


class Move(Point):
    id: Id


class _FromClient(Input):
    # A newer client may add to the envelope; a command's own arguments stay strict.
    model_config = ConfigDict(extra="ignore")


class Hello(_FromClient):
    t: Literal["hello"] = "hello"
    protocol: int
    token: Annotated[str, StringConstraints(max_length=1000)]
    since: Seq | None = None
    run: Id | None = None
    """From the last presence message. `since` is trusted only within the same run."""


class _Request(_FromClient):
    id: Id
    name: Id
    args: Plain = Field(default_factory=dict)


class Command(_Request):
    t: Literal["command"] = "command"


class Query(_Request):
    t: Literal["query"] = "query"


class Hand(_FromClient):
    """Where a person points and what they are dragging. Each replaces the one before."""

    t: Literal["hand"] = "hand"
    scene: Id | None = None
    at: Point | None = None
    drag: Annotated[list[Move], Field(max_length=MAX_TOKENS)] = Field(default_factory=list)
    ruler: Annotated[list[Point], Field(max_length=MAX_WAYPOINTS + 2)] = Field(default_factory=list)
    """From its start to its end; during a drag, the path of the first token."""


class Ping(_FromClient):
    t: Literal["ping"] = "ping"
    scene: Id
    at: Point
    pull: bool = False
    """From a GM, it brings everyone's view there."""


class Replay(_FromClient):
    model_config = ConfigDict(serialize_by_alias=True)

    t: Literal["replay"] = "replay"
    seq: Seq
    seat: Id | None = Field(default=None, alias="as")
    """Through whose eyes; for a GM only."""
    id: Id | None = None
    """Comes back with the answer or the refusal."""


class Screen(_FromClient):
    """A GM shows the table this point of the past. Nil ends the showing."""

    t: Literal["screen"] = "screen"
    seq: Seq | None


class Snapshot(Model):
    t: Literal["snapshot"] = "snapshot"
    seq: int
    seat: str
    role: Role
    view: View
    system: str = "generic"
    system_missing: bool = False
    """The world's rule system is not installed, so every command is refused."""
    watch: Watch | None = None
    """For a spectator."""
    world: str = ""
    """Its id. A fork or a restored copy has the same seats."""


class Replayed(Model):
    t: Literal["replay"] = "replay"
    seq: int
    view: View
    id: str | None = None
    time: int = 0
    withheld: bool = False
    """The entry lies in a withheld stretch, so the view is that of just before the stretch."""
    prepared: bool = False
    """The entry is a step of preparation: only the messages have changed since that began."""


class Screening(Model):
    """What a GM is showing, through the reader's own eyes: a view at first, then operations."""

    t: Literal["screening"] = "screening"
    seq: int | None
    """Nil once the showing has ended."""
    seat: str | None = None
    time: int = 0
    view: View | None = None
    ops: list[Op] = Field(default_factory=list)


class Delta(Model):
    t: Literal["delta"] = "delta"
    seq: int
    ops: list[Op]


class Ack(Model):
    t: Literal["ack"] = "ack"
    id: str
    seq: int
    result: Any


class Refused(Model):
    t: Literal["refused"] = "refused"
    id: str | None
    code: str
    message: str
    values: dict[str, Value]

    @classmethod
    def of(cls, id: str | None, refusal: Refusal) -> "Refused":
        return cls(id=id, code=refusal.code, message=refusal.message, values=refusal.values)

    def refusal(self) -> Refusal:
        return Refusal(self.code, self.message, **self.values)


class Person(Model):
    seat: str
    name: str
    role: Role
    colour: str
    here: bool


class Presence(Model):
    """The world's name and its GMs and players, whether here or not."""

    t: Literal["presence"] = "presence"
    world: str
    people: tuple[Person, ...]
    spectators: int | None
    """How many are watching; nil for the spectators themselves."""
    run: str
    """Changes when seqs may have come to mean something else: at a restart, or an erasure."""


class HandSeen(Model):
    t: Literal["hand"] = "hand"
    seat: str
    scene: str | None = None
    at: Point | None = None
    drag: tuple[Move, ...] = ()
    ruler: tuple[Point, ...] = ()


class PingSeen(Model):
    t: Literal["ping"] = "ping"
    seat: str
    scene: str
    at: Point
    pull: bool = False


ClientMessage = Hello | Command | Query | Hand | Ping | Replay | Screen
ServerMessage = (
    Snapshot | Delta | Ack | Refused | Presence | HandSeen | PingSeen | Replayed | Screening
)
