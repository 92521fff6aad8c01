"""The sheet of a creature (créature), or of a machine that crushes or is crushed."""

from collections.abc import Iterator, Mapping
from typing import Literal

from tabard.rules import Band, Item, Phrase, forms, group, word
from tabard.systems.polaris.sheets import base
from tabard.systems.polaris.sheets.base import Scale, wound_choice
from tabard.systems.polaris.sheets.characters import Character
from tabard.systems.polaris.sheets.gear import Armour, Weapon
from tabard.systems.polaris.sheets.skills import Skill
from tabard.systems.polaris.sheets.wounds import (
    HUMAN_LOCATIONS,
    SIREN_LOCATIONS,
    Location,
    WoundKey,
)

Tie = Literal["hold", "pain", "domination"]

_LEGGED = ("nature", ("beast", "machine", "proteus"))
_MACHINE = ("nature", ("machine",))
_CRUSHER = ("crushes", (True,))


class Prey(Item):
    """A victim whom the creature holds, torments or dominates. The line is named after them."""

    key = "prey"
    gm_only = True

    tie: Tie = forms.choice("hold")
    victim: str | None = forms.token()
    turns: int = forms.integer(0, 0, 9999, when=("tie", ("hold",)))


class Creature(base.Being):
    """The sheet of a beast, a machine, a siren or a proteus."""

    key = "creature"
    glyph = "paw"
    item_kinds = (Skill, Weapon, Armour, Prey)
    layout = (
        base.ATTRIBUTES,
        group(
            "nature",
            *("nature", "scale", "build", "operated", "broken", "swallows", "contagious"),
            *("frenzied", "frenzy_turns", "crushes", "light_vehicle_bonus", "heavy_vehicle_bonus"),
            wide=True,
        ),
        group(
            "wounds",
            *base.LIMBS,
            "tail_wound",
            *base.HEALTH,
            actions=base.HEALTH_ACTIONS,
            wide=True,
        ),
        base.SKILLS,
        base.WEAPONS,
        base.ARMOUR,
        group("prey", items=Prey, wide=True),
        base.EFFECTS,
    )

    nature: Literal["beast", "machine", "siren", "proteus"] = forms.choice("beast")
    scale: Scale = forms.choice("H")
    operated: bool = forms.switch(True, when=_MACHINE)
    broken: bool = forms.switch(when=_MACHINE)
    swallows: bool = forms.switch()
    contagious: bool = forms.switch()
    frenzied: bool = forms.switch()
    frenzy_turns: int = forms.integer(0, 0, 9999, when=("frenzied", (True,)))
    crushes: bool = forms.switch()
    light_vehicle_bonus: int = forms.integer(when=_CRUSHER)
    heavy_vehicle_bonus: int = forms.integer(when=_CRUSHER)

    right_leg_wound: WoundKey = wound_choice(when=_LEGGED)
    left_leg_wound: WoundKey = wound_choice(when=_LEGGED)
    tail_wound: WoundKey = wound_choice(when=("nature", ("siren",)))

    @property
    def build(self) -> Phrase | str:
        return word("build.siren") if self.nature == "siren" else ""

    @property
    def locations(self) -> Mapping[Band, Location]:
        return SIREN_LOCATIONS if self.nature == "siren" else HUMAN_LOCATIONS

    @property
    def damage_scale(self) -> Scale:
        return self.scale

    @property
    def has_operator(self) -> bool:
        return self.nature == "machine" and self.operated

    @property
    def is_broken(self) -> bool:
        return self.nature == "machine" and self.broken

    @property
    def is_out(self) -> bool:
        return self.is_broken or super().is_out

    def bonus_at(self, scale: Scale) -> int:
        """Return the damage modifier (modificateur aux dommages) against a target of that scale."""
        bonuses = {"V-": self.light_vehicle_bonus, "V+": self.heavy_vehicle_bonus}
        return bonuses.get(scale, self.damage_bonus)

    def statuses(self) -> Iterator[str]:
        yield from super().statuses()
        if self.is_broken:
            yield "broken"


BEINGS = (Character, Creature)
