"""The sheet of a PC or an NPC (PJ, PNJ)."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from tabard.rules import Act, Gauge, Phrase, Sheet, forms, group, word
from tabard.systems.etoiles import encumbrance
from tabard.systems.etoiles.characteristics import (
    CHARACTERISTICS,
    LOST,
    SUPERHUMAN,
    Characteristic,
    Rank,
)
from tabard.systems.etoiles.items import Armour, Belonging, Gear, Power, Skill, SkillUse, Weapon
from tabard.systems.etoiles.settings import HouseRules

Calling = Literal["none", "kinesist", "mentalist", "vitalist", "other"]
Precaution = Literal["none", "psychic", "traps", "statues", "alarm", "detectors"]
TacticalCapacity = Literal[1, 2, 3, 4, 5, 6]

_WITH_A_DOMINANT_POWER = ("kinesist", "mentalist", "vitalist")
_STRATEGIST = 6


class Character(Sheet):
    """The sheet of a player character or an NPC."""

    key = "character"
    for_players = True
    item_kinds: ClassVar = (Skill, Weapon, Armour, Gear, Power)
    layout = (
        group("characteristics", *CHARACTERISTICS, actions=("test",), wide=True),
        group("health", "pv", "max_pv", "protection", "status", "subdued", actions=("drain",)),
        group("experience", "level", "exp", actions=("keep_excellent",)),
        group("load", "load", "capacity", "burden", "initiative"),
        group("tactics", "ct", "tactics_bonus", "strategist_bonus"),
        group("skills", items=Skill, wide=True),
        group("weapons", items=Weapon, wide=True),
        group("armour", items=Armour, wide=True),
        group("gear", items=Gear, wide=True),
        group("powers", "calling", "dominant", "dominant_rank", items=Power, wide=True),
        group("npc", "minor", "precaution", wide=True, npcs_only=True),
    )

    force: Rank = forms.choice(2, "rank")
    resistance: Rank = forms.choice(2, "rank")
    agility: Rank = forms.choice(2, "rank")
    perception: Rank = forms.choice(2, "rank")
    education: Rank = forms.choice(2, "rank")
    appearance: Rank = forms.choice(2, "rank")
    power: Rank = forms.choice(2, "rank")

    pv: int = forms.integer(12, -99, 999)
    status: Literal["able", "out", "dead"] = forms.choice("able", gm_only=True)
    subdued: bool = forms.switch()
    level: int = forms.integer(1, 1, 99)
    exp: int = forms.integer(0, 0, 999)
    ct: TacticalCapacity = forms.choice(2)
    calling: Calling = forms.choice("none")
    dominant: str | None = forms.item("power", when=("calling", _WITH_A_DOMINANT_POWER))
    minor: bool = forms.switch(gm_only=True)
    precaution: Precaution = forms.choice("none", gm_only=True)

    def rank(self, characteristic: Characteristic) -> int:
        rank: int = getattr(self, characteristic)
        return rank

    def skills(self, use: SkillUse) -> list[Skill]:
        return [skill for skill in self.items(Skill) if skill.use == use]

    def belongings(self) -> list[Belonging]:
        return [item for item in self.all_items() if isinstance(item, Belonging)]

    @property
    def max_pv(self) -> int:
        return (self.force + self.resistance) * 3 + max(self.level - 5, 0)

    @property
    def protection(self) -> int:
        return sum(armour.protection for armour in self.items(Armour) if armour.state == "ready")

    @property
    def load(self) -> float:
        return round(sum(item.load for item in self.belongings()), 2)

    @property
    def capacity(self) -> int:
        return encumbrance.capacity(self.force, self.resistance, self.settings(HouseRules))

    @property
    def burden_level(self) -> encumbrance.Burden:
        return encumbrance.burden(self.load, self.capacity)

    @property
    def burden(self) -> Phrase:
        return word(f"burden.{self.burden_level.key}")

    @property
    def is_stuck(self) -> bool:
        return self.is_overloaded

    @property
    def is_overloaded(self) -> bool:
        return self.burden_level is encumbrance.FROZEN

    @property
    def initiative(self) -> int:
        unladen = self.agility + self.perception + len(self.skills("initiative"))
        rules = self.settings(HouseRules)
        return encumbrance.encumbered_initiative(unladen, self.burden_level, rules)

    @property
    def tactics_bonus(self) -> int:
        closed = self.ct == _STRATEGIST and self.is_pc and not self.skills("strategy")
        return self.ct - closed + bool(self.skills("tactics"))

    @property
    def strategist_bonus(self) -> int:
        return self.education + self.power

    def power_rank(self, power: Power) -> int:
        dominant = self.calling in _WITH_A_DOMINANT_POWER and power.id == self.dominant
        return min(self.power + dominant, SUPERHUMAN)

    @property
    def dominant_rank(self) -> Phrase | str:
        power = self.item(Power, self.dominant)
        return word(f"rank.{self.power_rank(power)}") if power else "—"

    @property
    def is_caster(self) -> bool:
        return self.calling != "none" or bool(self.items(Power))

    @property
    def out_condition(self) -> str | None:
        """Return the condition that keeps the character out of action, if any does."""
        if self.status != "able":
            return self.status
        if any(self.rank(key) == LOST for key in CHARACTERISTICS):
            return "out"
        if self.pv <= 0:
            return "unconscious" if self.subdued else "dying"
        return None

    @property
    def is_out(self) -> bool:
        return self.out_condition is not None

    def gauges(self) -> list[Gauge]:
        return [Gauge("pv", self.max_pv)]

    def statuses(self) -> Iterator[str]:
        if plight := self.out_condition:
            yield plight
        if self.is_overloaded:
            yield "overloaded"


def require_able(act: Act) -> Character:
    """Return the sheet of whoever acts, or refuse if their load forbids acting."""
    sheet = act.subject.read(Character)
    if sheet.is_overloaded:
        raise act.refusal("overloaded", name=act.subject.name)
    return sheet
