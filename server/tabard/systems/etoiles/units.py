"""The sheet of a unit of troops (troupe), for mass battles."""

from collections.abc import Mapping

from tabard.rules import Gauge, Scalar, Sheet, forms, group
from tabard.systems.etoiles.settings import HouseRules


class UnitSheet(Sheet):
    """A unit of troops, with its strength, its quality, its movement and its leader."""

    key = "unit"
    glyph = "troop"
    deploys = True
    layout = (
        group("troops", "strength", "full_strength", "quality"),
        group("manoeuvre", "move", "reach"),
        group("command", "leader", wide=True),
    )

    strength: int = forms.integer(10, -99, 999)
    full_strength: int = forms.integer(10, 1, 999)
    quality: int = forms.integer(0, -20, 20)
    move: int = forms.integer(4, 0, 30)
    reach: int = forms.integer(1, 1, 99)
    leader: str | None = forms.actor("character")

    @classmethod
    def starting(cls, settings: Mapping[str, Scalar]) -> dict[str, Scalar]:
        rules = HouseRules.read(settings)
        return {
            "full_strength": rules.unit_strength,
            "quality": rules.unit_quality,
            "move": rules.unit_move,
            "reach": rules.unit_reach,
        }

    @property
    def is_weakened(self) -> bool:
        return self.strength * 2 < self.full_strength

    @property
    def is_out(self) -> bool:
        return self.strength <= 0

    def gauges(self) -> list[Gauge]:
        return [Gauge("strength", self.full_strength, "#e8b04b")]

    def statuses(self) -> list[str]:
        return ["routed"] if self.is_out else []
