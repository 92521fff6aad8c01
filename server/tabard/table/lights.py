"""Lights, as imported maps bring them. Only the GM sees them."""

from typing import ClassVar

from tabard.engine.features import Feature, Kind
from tabard.table.scenes import Placed, is_gm
from tabard_protocol.records import LightView


class Light(Placed):
    collection: ClassVar[str] = "lights"

    x: float
    y: float
    bright: float
    dim: float
    colour: str
    intensity: float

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


FEATURE = Feature((Kind(Light, is_gm, _show),))
