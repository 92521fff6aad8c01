"""The sheet of a ship (vaisseau), and its weapons."""

from typing import ClassVar, Literal

from tabard.rules import (
    Act,
    Gauge,
    Item,
    Line,
    Phrase,
    Plan,
    Play,
    Sheet,
    action,
    forms,
    group,
    say,
    word,
)
from tabard.systems.starwars.settings import HouseRules
from tabard.systems.starwars.space.bearings import FiringArc, Pose, Quarter, in_arc, sectors
from tabard.systems.starwars.space.damage import Status, status

QUARTERS: tuple[Quarter, ...] = ("front", "wings", "rear")
_SHIELD_COLOUR = "#5fd0f5"


class Gun(Item):
    """A ship's weapon, with its arc, its range, its ammunition and its gunner."""

    key = "gun"
    presets: ClassVar = {
        "laser": {},
        "turret": {"arc": "turret", "range": 6},
        "missile": {"kind": "missile", "damage": "4d6", "range": 12, "limited": True},
        "homing": {"kind": "homing", "damage": "3d6", "range": 12, "limited": True},
    }

    kind: Literal["laser", "missile", "homing"] = forms.choice("laser")
    damage: str = forms.formula("2d6")
    range: int = forms.integer(8, 1, 999)
    arc: FiringArc = forms.choice("front")
    limited: bool = forms.switch()
    ammunition: int = forms.integer(2, 0, 999, when=("limited", (True,)))
    gunner: str | None = forms.actor("character")

    @property
    def loaded(self) -> bool:
        return not self.limited or self.ammunition > 0

    def obstacle(self, pose: Pose, target: Pose, closing: float = 0) -> str | None:
        """Return why it cannot fire from there, even if the ships come `closing` cells nearer."""
        if not self.loaded:
            return "empty"
        if pose.distance(target.point) - closing > self.range:
            return "range"
        house = self.holder.settings(HouseRules)
        return None if in_arc(self.arc, pose.bearing(target.point), house) else "arc"


class Ship(Sheet):
    """The sheet of a ship: its pilot, structure, armour, shields and weapons."""

    key = "ship"
    glyph = "ship"
    turns = True
    deploys = True
    item_kinds = (Gun,)
    layout = (
        group("helm", "pilot", "crew", "speed"),
        group("hull", "structure", "structure_max", "armour", "state", actions=["repair"]),
        group("shields", "shields_max", *(f"shields_{side}" for side in QUARTERS), wide=True),
        group("guns", items=Gun, wide=True),
    )

    pilot: str | None = forms.actor("character")
    crew: int = forms.integer(10, 0, 40, gm_only=True, origin="house")
    speed: int = forms.integer(4, 0, 99, origin="house")
    structure: int = forms.integer(0, -9999, 9999)
    structure_max: int = forms.integer(12, 1, 9999)
    armour: str = forms.formula()
    shields_max: int = forms.integer(6, 0, 999)
    shields_front: int = forms.integer(0, 0, 999)
    shields_wings: int = forms.integer(0, 0, 999)
    shields_rear: int = forms.integer(0, 0, 999)

    @property
    def status(self) -> Status:
        return status(self.structure)

    @property
    def state(self) -> Phrase:
        return word(f"condition.{self.status}")

    @property
    def is_out(self) -> bool:
        return self.status != "ok"

    @property
    def armour_die(self) -> str:
        return self.armour or self.settings(HouseRules).armour_die

    @property
    def shields_left(self) -> int:
        """Return the shield points on all sides together.

        A ship stored by 0.1.0 may have negative points in front, left by a lowered maximum.
        """
        return max(self.shields_front + self.shields_wings + self.shields_rear, 0)

    def shields(self, side: Quarter) -> int:
        points: int = getattr(self, f"shields_{side}")
        return max(points, 0)

    def gauges(self) -> list[Gauge]:
        house = self.settings(HouseRules)
        shields = (
            Gauge(
                f"shields_{side}",
                self.shields_max,
                _SHIELD_COLOUR,
                arcs=sectors(side, house),
                follows=side == "front",
                pool="shields",
            )
            for side in QUARTERS
        )
        return [Gauge("structure", self.structure_max), *shields]

    def statuses(self) -> list[str]:
        return [self.status] if self.is_out else []


@action("repair", glyph="heart", sheets=(Ship,), many=True, even_out=True, gm_only=True)
def repair(act: Act) -> Plan:
    def resolve(play: Play) -> None:
        for ship in act.subjects:
            sheet = ship.read(Ship)
            shields = {"shields_front": sheet.shields_max, "shields_wings": 0, "shields_rear": 0}
            play.edit(ship, None, structure=sheet.structure_max, **shields)
        play.tell(say("action.repair"), Line(say("plain", text=act.subjects), tone="good"))

    return Plan(resolve)
