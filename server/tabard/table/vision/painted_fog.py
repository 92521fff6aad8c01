"""Fog that a GM paints by hand. It hides what lies under it, whatever tokens see."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Annotated, ClassVar

from pydantic import Field

from tabard.engine.commands import CommandContext
from tabard.engine.drafts import Draft
from tabard.engine.features import Feature
from tabard.engine.memoization import memoize_by_collection
from tabard.engine.state import State
from tabard.geometry.regions import NOWHERE, Region, union
from tabard.table.scenes import SceneRecord, find_scene
from tabard_protocol.messages import Point
from tabard_protocol.model import Id, Input
from tabard_protocol.refusals import Refusal
from tabard_protocol.sight import Shape

EVERYWHERE = Region.box(-2e6, -2e6, 2e6, 2e6)
"""A region that holds every valid coordinate."""


class Patch(SceneRecord):
    """A record that covers an area of a scene: the base of fog strokes and explored ground."""

    area: Shape

    def stretched(self, across: float, down: float) -> dict[str, Shape]:
        def stretch(ring: tuple[float, ...]) -> tuple[float, ...]:
            return tuple(at * (across, down)[place % 2] for place, at in enumerate(ring))

        return {"area": tuple(tuple(map(stretch, polygon)) for polygon in self.area)}


class FogStroke(Patch):
    """One stroke that paints or erases fog. Each is a record, so that any one can be undone."""

    collection: ClassVar[str] = "strokes"
    triggers_rules: ClassVar[bool] = False

    order: int
    hides: bool

    def stretched(self, across: float, down: float) -> dict[str, Shape]:
        return {} if self.area == EVERYWHERE.shape else super().stretched(across, down)


def has_painted_fog(state: State, scene: str) -> bool:
    return bool(state.records(FogStroke.collection) and painted_fog(state, scene))


def painted_fog(state: State, scene: str) -> Region:
    """Return the region of a scene that painted fog covers."""
    return _fog_by_scene(state).get(scene, NOWHERE)


@partial(memoize_by_collection, FogStroke)
def _fog_by_scene(strokes: Iterable[FogStroke]) -> dict[str, Region]:
    fog: defaultdict[str, Region] = defaultdict(lambda: NOWHERE)
    for stroke in sorted(strokes, key=lambda stroke: stroke.order):
        fog[stroke.scene] = _apply_stroke(fog[stroke.scene], stroke.area, stroke.hides)
    return dict(fog)


@lru_cache(maxsize=4096)
def _apply_stroke(under: Region, area: Shape, hides: bool) -> Region:
    return union([under, Region.from_shape(area)]) if hides else under - Region.from_shape(area)


FEATURE = Feature(projected_records=(FogStroke,))


class FogFill(Input):
    """The arguments of `fog.fill`."""

    scene: Id
    hide: bool
    """True adds fog, and false takes it away."""


class FogPaint(FogFill):
    """The arguments of `fog.paint`."""

    points: Annotated[list[Point], Field(min_length=1, max_length=500)]
    """The corners of a polygon or, with `radius`, the path of a brush."""
    radius: Annotated[float, Field(ge=0.05, le=100)] | None = None
    """The brush's radius, in cells."""


@FEATURE.command("fog.paint", "fog.painted")
def paint(draft: Draft, args: FogPaint) -> None:
    """Paint or erase fog, in a polygon or along a brush's path."""
    find_scene(draft.context, args.scene)
    points = [(point.x, point.y) for point in args.points]
    area = Region.around(points, args.radius) if args.radius else Region.polygon(points)
    if not area.shape:
        raise Refusal("fog_shapeless")
    draft.create(_new_stroke(draft.context, args, area))


@FEATURE.command("fog.fill", "fog.painted")
def fill(draft: Draft, args: FogFill) -> None:
    """Cover a whole scene with fog, or take all its painted fog away."""
    context = draft.context
    scene = find_scene(context, args.scene)
    for stroke in sorted(context.state.all(FogStroke), key=lambda stroke: stroke.order):
        if stroke.scene == scene.id:
            draft.delete(stroke)
    if args.hide:
        draft.create(_new_stroke(context, args, EVERYWHERE))


def _new_stroke(context: CommandContext, args: FogFill, area: Region) -> FogStroke:
    # The commands of a batch share one seq, and each of their strokes must lie over the last.
    latest = max((stroke.order for stroke in context.state.all(FogStroke)), default=0)
    id, order = context.new_id(), max(context.seq, latest + 1)
    return FogStroke(id=id, scene=args.scene, order=order, hides=args.hide, area=area.shape)
