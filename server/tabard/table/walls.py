"""Walls, windows and doors, and the commands that draw them. Only GMs have them in view."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import Annotated, ClassVar

from pydantic import Field

from tabard.engine.commands import CommandContext
from tabard.engine.drafts import Draft
from tabard.engine.entries import Change, delete_change
from tabard.engine.features import ApparentEvents, Feature
from tabard.geometry.grids import Point
from tabard.geometry.segments import Segment
from tabard.table.command_arguments import (
    KEEP,
    ById,
    Update,
    find_by_id,
    require_distinct,
    updated_fields,
)
from tabard.table.scenes import SceneRecord, find_scene, gm_only_collection, records_on_scene
from tabard.table.wall_openings import changes_to_draw_walls
from tabard_protocol.model import Coordinate, Id, Input, Plain
from tabard_protocol.records import DoorState, WallKind, WallSight, WallView, WallWay
from tabard_protocol.refusals import Refusal
from tabard_protocol.results import Created, CreatedSeveral

MAX_WALLS_PER_COMMAND = 2000
_MIN_SPLIT_LENGTH = 0.01


class Wall(SceneRecord):
    """A wall, a door or an outline of furniture, between two points of a scene."""

    collection: ClassVar[str] = "walls"
    max_records: ClassVar[int] = 500_000
    triggers_rules: ClassVar[bool] = False

    x1: float
    y1: float
    x2: float
    y2: float
    kind: WallKind
    state: DoorState | None
    sight: WallSight = "blocks"
    solid: bool = True
    way: WallWay = "both"
    secret: bool = False

    @property
    def segment(self) -> Segment:
        return Segment(self.x1, self.y1, self.x2, self.y2)

    @property
    def blocking_traits(self) -> tuple[WallKind, WallSight, bool, WallWay]:
        return self.kind, self.sight, self.solid, self.way

    @property
    def is_plain(self) -> bool:
        """Whether it always stops everything, so that nothing can gain by lying under it."""
        return self.blocking_traits == ("wall", "blocks", True, "both")

    def with_ends(self, start: Point, end: Point, id: str) -> "Wall":
        """Return a copy of this wall with these ends and this id."""
        ends = dict(zip(("x1", "y1", "x2", "y2"), map(float, (*start, *end)), strict=True))
        return self.model_copy(update=ends | {"id": id})

    def stretched(self, across: float, down: float) -> dict[str, float]:
        return {
            "x1": self.x1 * across,
            "y1": self.y1 * down,
            "x2": self.x2 * across,
            "y2": self.y2 * down,
        }


FEATURE = Feature(
    (gm_only_collection(Wall, WallView),),
    apparent_events=(ApparentEvents.standard("walls", "wall", rank=22),),
)


class WallEnds(Input):
    """The two ends of a wall, in cells."""

    x1: Coordinate
    y1: Coordinate
    x2: Coordinate
    y2: Coordinate


class WallInput(WallEnds):
    """A wall's ends, and what it blocks."""

    sight: WallSight = "blocks"
    """What it does to sight and light. A `limited` wall stops them only if they have crossed
    another."""
    solid: bool = True
    """Whether it stops moves."""
    way: WallWay = "both"
    """Whom it stops: those on both sides, or only those on its `left` or `right`, going from its
    first end to its second."""
    secret: bool = False
    """Whether it is a door that players take for a wall."""


class WallCreate(WallInput):
    """A wall or a door to draw."""

    scene: Id
    door: bool = False
    """Whether it is a door, which starts closed."""


class WallUpdate(WallInput, Update):
    """The fields to change in one wall or door."""

    x1: Coordinate = KEEP
    y1: Coordinate = KEEP
    x2: Coordinate = KEEP
    y2: Coordinate = KEEP
    door: bool = KEEP
    """True makes a wall a closed door, and false makes it a wall."""


class WallSplit(ById):
    """The arguments of `wall.split`."""

    x: Coordinate
    y: Coordinate


_LIST_LIMITS = Field(min_length=1, max_length=MAX_WALLS_PER_COMMAND)


class WallsCreate(Input):
    """The arguments of `walls.create`."""

    walls: Annotated[list[WallCreate], _LIST_LIMITS]


class WallsUpdate(Input):
    """The arguments of `walls.update`."""

    updates: Annotated[list[WallUpdate], _LIST_LIMITS]


class WallsDelete(Input):
    """The arguments of `walls.delete`."""

    ids: Annotated[list[Id], _LIST_LIMITS]


@FEATURE.command("walls.create", "wall.created")
def create_several(draft: Draft, args: WallsCreate) -> CreatedSeveral:
    """Draw several walls or doors as `wall.create` does, in one entry."""
    context = draft.context
    for scene in {wall.scene for wall in args.walls}:
        find_scene(context, scene)
    walls = [
        Wall.model_validate(vars(wall) | _kind_fields(door=wall.door) | {"id": context.new_id()})
        for wall in args.walls
    ]
    draft.add_changes(_draw_walls(context, walls))
    return CreatedSeveral(ids=[wall.id for wall in walls])


@FEATURE.command("wall.create", "wall.created")
def create(draft: Draft, args: WallCreate) -> Created:
    """Draw a wall or a door on a scene, from `x1`, `y1` to `x2`, `y2`, in cells.

    Anything but a plain wall [replaces the stretch of wall under
    it](../reference/sight.md#walls-and-doors-w).
    """
    return Created(id=create_several(draft, WallsCreate(walls=[args])).ids[0])


@FEATURE.command("walls.update", "wall.updated")
def update_several(draft: Draft, args: WallsUpdate) -> None:
    """Change the given fields of several walls or doors, in one entry."""
    walls = []
    for wall, given in zip(
        _find(draft.context, [update.id for update in args.updates]), args.updates, strict=True
    ):
        fields = updated_fields(given, "door")
        if given.door is not None and not (given.door and wall.kind == "door"):
            fields |= _kind_fields(door=given.door)
        walls.append(Wall.model_validate(vars(wall) | fields))
    draft.add_changes(_draw_walls(draft.context, walls))


@FEATURE.command("wall.split", "wall.split")
def split(draft: Draft, args: WallSplit) -> Created:
    """Cut a wall in two at its point nearest to `x`, `y`, and give the id of the second part."""
    (wall,) = _find(draft.context, [args.id])
    (start, end), at = wall.segment.ends, wall.segment.nearest_point(args.x, args.y)
    if min(dist(at, start), dist(at, end)) < _MIN_SPLIT_LENGTH:
        raise Refusal("wall_split_at_end")
    second = wall.with_ends(at, end, draft.context.new_id())
    draft.update(wall, x2=at[0], y2=at[1])
    return Created(id=draft.create(second).id)


@FEATURE.command("walls.delete", "wall.deleted")
def delete_several(draft: Draft, args: WallsDelete) -> None:
    """Delete several walls or doors, in one entry."""
    draft.add_changes(map(delete_change, _find(draft.context, args.ids)))


def _draw_walls(context: CommandContext, walls: Sequence[Wall]) -> Iterator[Change]:
    for scene in sorted({wall.scene for wall in walls}):
        here = [wall for wall in walls if wall.scene == scene]
        yield from changes_to_draw_walls(
            records_on_scene(context.state, Wall, scene), here, context.new_id
        )


def _kind_fields(*, door: bool) -> Plain:
    return {"kind": "door", "state": "closed"} if door else {"kind": "wall", "state": None}


def _find(context: CommandContext, ids: Sequence[str]) -> list[Wall]:
    require_distinct(ids, "wall_repeated")
    return [find_by_id(context.state, Wall, id, "wall_not_found") for id in ids]
