"""Walls and doors. Only the GM sees them; they stop players' moves."""

from typing import ClassVar

from tabard.engine.commands import Context, Outcome
from tabard.engine.entries import created, event, updated
from tabard.engine.features import Feature, Kind
from tabard.engine.state import State
from tabard.geometry.segments import Segment, crosses
from tabard.table.arguments import ById
from tabard.table.scenes import Placed, Scene, find_scene, is_gm
from tabard_protocol.model import Coordinate, Id, Input
from tabard_protocol.records import DoorState, WallKind, WallView
from tabard_protocol.refusals import Refusal


class Wall(Placed):
    collection: ClassVar[str] = "walls"

    x1: float
    y1: float
    x2: float
    y2: float
    kind: WallKind
    state: DoorState | None

    def stretched(self, across: float, down: float) -> dict[str, float]:
        return {
            "x1": self.x1 * across,
            "y1": self.y1 * down,
            "x2": self.x2 * across,
            "y2": self.y2 * down,
        }

    def stops_moves(self, scene: Scene) -> bool:
        return scene.objects_block if self.kind == "object" else self.state != "open"


def _show(wall: Wall, gm: bool) -> WallView | None:
    return WallView.model_validate(vars(wall)) if gm else None


FEATURE = Feature((Kind(Wall, is_gm, _show),))


def is_blocked(state: State, scene: Scene, path: Segment) -> bool:
    return any(
        crosses(path, Segment(wall.x1, wall.y1, wall.x2, wall.y2))
        for wall in state.all(Wall)
        if wall.scene == scene.id and wall.stops_moves(scene)
    )


class Ends(Input):
    x1: Coordinate
    y1: Coordinate
    x2: Coordinate
    y2: Coordinate


class WallCreate(Ends):
    scene: Id
    door: bool = False


class DoorSet(ById):
    state: DoorState


@FEATURE.command("wall.create")
def create(context: Context, args: WallCreate) -> Outcome:
    find_scene(context, args.scene)
    nature = {"kind": "door", "state": "closed"} if args.door else {"kind": "wall", "state": None}
    wall = Wall.model_validate(vars(args) | nature | {"id": context.new_id()})
    return Outcome([event("wall.created", [created(wall)])], {"id": wall.id})


@FEATURE.command("door.set")
def set_door(context: Context, args: DoorSet) -> Outcome:
    door = context.state.get(Wall, args.id)
    if door is None or door.kind != "door":
        raise Refusal("door_not_found")
    return Outcome([event("door.changed", [updated(door, state=args.state)])])
