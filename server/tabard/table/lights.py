"""Lights placed on a scene. Only GMs have them in view; others see what they light."""

from typing import Annotated, ClassVar

from pydantic import Field

from tabard.engine.commands import CommandContext
from tabard.engine.drafts import Draft
from tabard.engine.features import ApparentEvents, Feature
from tabard.table.command_arguments import (
    KEEP,
    ById,
    Radius,
    ScenePoint,
    Update,
    find_by_id,
    updated_fields,
)
from tabard.table.scenes import SceneRecord, find_scene, gm_only_collection
from tabard_protocol.lights import LightView
from tabard_protocol.messages import Point
from tabard_protocol.model import Colour, Coordinate
from tabard_protocol.results import Created
from tabard_protocol.stored_text import Key

DEFAULT_LIGHT_COLOUR = "#ffc98a"


class Light(SceneRecord):
    """A light that stands on a scene, rather than being carried by a token."""

    collection: ClassVar[str] = "lights"
    triggers_rules: ClassVar[bool] = False

    x: float
    y: float
    bright: float
    dim: float
    colour: Key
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


FEATURE = Feature(
    (gm_only_collection(Light, LightView),),
    apparent_events=(ApparentEvents.standard("lights", "light", rank=23),),
)

Intensity = Annotated[float, Field(ge=0, le=100)]


class _LightTraits(Point):
    """The arguments that `light.create` and `light.update` share."""

    bright: Radius = 3
    """The radius of its bright light, in cells."""
    dim: Radius = 6
    """The radius of its dim light, in cells."""
    colour: Colour = DEFAULT_LIGHT_COLOUR
    intensity: Intensity = 1
    """How strongly it is drawn, where 1 is normal."""
    hidden: bool = False
    """Whether it is put out."""


class LightCreate(_LightTraits, ScenePoint):
    """The arguments of `light.create`."""


class LightUpdate(_LightTraits, Update):
    """The arguments of `light.update`."""

    x: Coordinate = KEEP
    y: Coordinate = KEEP


@FEATURE.command("light.create", "light.created")
def create(draft: Draft, args: LightCreate) -> Created:
    """Place a light on a scene at `x`, `y`, in cells."""
    find_scene(draft.context, args.scene)
    light = Light(id=draft.context.new_id(), **vars(args))
    return Created(id=draft.create(light).id)


@FEATURE.command("light.update", "light.updated")
def update(draft: Draft, args: LightUpdate) -> None:
    """Change the given fields of a light."""
    fields = updated_fields(args)
    draft.update(_find(draft.context, args.id), **fields)


@FEATURE.command("light.delete", "light.deleted")
def delete(draft: Draft, args: ById) -> None:
    """Delete a light."""
    draft.delete(_find(draft.context, args.id))


def _find(context: CommandContext, id: str) -> Light:
    return find_by_id(context.state, Light, id, "light_not_found")
