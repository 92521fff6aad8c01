"""The sheet of a unit of troops (troupe), for mass battles."""

from tabard.rules import Gauge, Sheet, forms, group


class Unit(Sheet):
    key = "unit"
    glyph = "troop"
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
