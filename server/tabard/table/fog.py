"""Fog that a GM paints by hand. It hides what lies under it, whatever tokens see."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Annotated, ClassVar

from pydantic import Field

from tabard.engine.commands import Context, Outcome
from tabard.engine.drafts import Draft
from tabard.engine.features import Feature
from tabard.engine.memos import of_collection
from tabard.engine.state import State
from tabard.geometry.regions import NOWHERE, Region, Shape, union
from tabard.table.scenes import Placed, find_scene
from tabard_protocol.messages import Point
from tabard_protocol.model import Id, Input
from tabard_protocol.refusals import Refusal

EVERYWHERE = Region.box(-2e6, -2e6, 2e6, 2e6)
"""Wider than any coordinate."""


class Patch(Placed):
    """A part of a scene."""

    area: Shape

    def stretched(self, across: float, down: float) -> dict[str, Shape]:
        def stretch(ring: tuple[float, ...]) -> tuple[float, ...]:
            return tuple(at * (across, down)[place % 2] for place, at in enumerate(ring))

        return {"area": tuple(tuple(map(stretch, polygon)) for polygon in self.area)}


class Stroke(Patch):
    """Each is a record, so that any one can be undone."""

    collection: ClassVar[str] = "strokes"

    order: int
    hides: bool

    def stretched(self, across: float, down: float) -> dict[str, Shape]:
        return {} if self.area == EVERYWHERE.shape else super().stretched(across, down)


def is_veiled(state: State, scene: str) -> bool:
    return bool(state.records(Stroke.collection) and veil(state, scene))


def veil(state: State, scene: str) -> Region:
    return _veils(state).get(scene, NOWHERE)


@partial(of_collection, Stroke)
def _veils(strokes: Iterable[Stroke]) -> dict[str, Region]:
    veils: defaultdict[str, Region] = defaultdict(lambda: NOWHERE)
    for stroke in sorted(strokes, key=lambda one: one.order):
        veils[stroke.scene] = _painted(veils[stroke.scene], stroke.area, stroke.hides)
    return dict(veils)


@lru_cache(maxsize=4096)
def _painted(under: Region, area: Shape, hides: bool) -> Region:
    return union([under, Region.of(area)]) if hides else under - Region.of(area)


FEATURE = Feature(
    records=(Stroke,),
    words={"deed.fog.painted": ("Fog painted", "Brouillard peint")},
)


class FogFill(Input):
    scene: Id
    hide: bool
    """False takes the fog away."""


class FogPaint(FogFill):
    points: Annotated[list[Point], Field(min_length=1, max_length=500)]
    """The corners of a polygon, or the path of a brush."""
    radius: Annotated[float, Field(ge=0.05, le=100)] | None = None
    """The brush's."""


@FEATURE.command("fog.paint")
def paint(context: Context, args: FogPaint) -> Outcome:
    find_scene(context, args.scene)
    points = [(point.x, point.y) for point in args.points]
    area = Region.around(points, args.radius) if args.radius else Region.ringed(points)
    if not area.shape:
        raise Refusal("fog_shapeless")
    draft = Draft(context)
    draft.create(_stroke(context, args, area), "fog.painted")
    return draft.outcome()


@FEATURE.command("fog.fill")
def fill(context: Context, args: FogFill) -> Outcome:
    scene, draft = find_scene(context, args.scene), Draft(context)
    draft.happened("fog.painted")
    for stroke in sorted(context.state.all(Stroke), key=lambda one: one.order):
        if stroke.scene == scene.id:
            draft.delete(stroke)
    if args.hide:
        draft.create(_stroke(context, args, EVERYWHERE))
    return draft.outcome()


def _stroke(context: Context, args: FogFill, area: Region) -> Stroke:
    id, order = context.new_id(), context.seq
    return Stroke(id=id, scene=args.scene, order=order, hides=args.hide, area=area.shape)
