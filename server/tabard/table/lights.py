"""Lights placed on a scene. Only the GM has them in view; others see what they light."""

from typing import Annotated, ClassVar

from pydantic import Field

from tabard.engine.commands import Context, Outcome
from tabard.engine.entries import created, deleted, event, updated
from tabard.engine.features import Feature, Kind
from tabard.table.arguments import KEEP, ById, Radius, set_by
from tabard.table.scenes import Placed, find_scene, is_gm
from tabard_protocol.messages import Point
from tabard_protocol.model import Colour, Coordinate, Id
from tabard_protocol.records import LightView
from tabard_protocol.refusals import Refusal

FLAME = "#ffc98a"


class Light(Placed):
    collection: ClassVar[str] = "lights"

    x: float
    y: float
    bright: float
    dim: float
    colour: str
    intensity: float
    hidden: bool = False

    def stretched(self, across: float, down: float) -> dict[str, float]:
        reach = (across + down) / 2
        return {
            "x": self.x * across,
            "y": self.y * down,
            "bright": self.bright * reach,
            "dim": self.dim * reach,
        }


def _show(light: Light, gm: bool) -> LightView | None:
    return LightView.model_validate(vars(light)) if gm else None


FEATURE = Feature(
    (Kind(Light, is_gm, _show),),
    words={
        "deed.light.created": ("New light", "Nouvelle lumière"),
        "deed.light.updated": ("Light changed", "Lumière modifiée"),
        "deed.light.deleted": ("Light deleted", "Lumière supprimée"),
    },
)

Intensity = Annotated[float, Field(ge=0, le=100)]


class LightCreate(Point):
    scene: Id
    bright: Radius = 3
    dim: Radius = 6
    colour: Colour = FLAME
    intensity: Intensity = 1
    hidden: bool = False


class LightUpdate(ById):
    x: Coordinate = KEEP
    y: Coordinate = KEEP
    bright: Radius = KEEP
    dim: Radius = KEEP
    colour: Colour = KEEP
    intensity: Intensity = KEEP
    hidden: bool = KEEP


@FEATURE.command("light.create")
def create(context: Context, args: LightCreate) -> Outcome:
    find_scene(context, args.scene)
    light = Light(id=context.new_id(), **vars(args))
    return Outcome([event("light.created", [created(light)])], {"id": light.id})


@FEATURE.command("light.update")
def update(context: Context, args: LightUpdate) -> Outcome:
    fields = set_by(args)
    return Outcome([event("light.updated", [updated(_find(context, args.id), **fields)])])


@FEATURE.command("light.delete")
def delete(context: Context, args: ById) -> Outcome:
    return Outcome([event("light.deleted", [deleted(_find(context, args.id))])])


def _find(context: Context, id: str) -> Light:
    if (light := context.state.get(Light, id)) is None:
        raise Refusal("light_not_found")
    return light
