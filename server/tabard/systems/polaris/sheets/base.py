"""The base sheet of characters and creatures: attributes, wounds and lasting effects."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, Unpack, get_args

from tabard.rules import Band, Degree, Phrase, Sheet, duration, forms, group, word
from tabard.systems.polaris.sheets.gear import Armour, Weapon
from tabard.systems.polaris.sheets.skills import Skill, SkillUse
from tabard.systems.polaris.sheets.wounds import (
    FATAL,
    HUMAN_LOCATIONS,
    MORTAL,
    WOUNDS,
    Location,
    WoundKey,
)

Attribute = Literal[
    "strength", "constitution", "coordination", "adaptation", "perception", "intelligence", "will",
    "presence", "reaction",
]  # fmt: skip
Scale = Literal["H", "V-", "V+"]
Grip = Literal["free", "held", "swallowed", "engulfed"]
Disease = Literal["none", "light", "medium", "serious", "critical", "mortal"]


def _attribute() -> Any:
    return forms.integer(10, 1, 999)


def _effect(highest: int = 999, **look: Unpack[forms.Look]) -> Any:
    return forms.integer(0, 0, highest, **look | {"gm_only": True})


def wound_choice(**look: Unpack[forms.Look]) -> Any:
    """Declare the field for the worst wound that a location has taken."""
    return forms.choice("unhurt", "wound", **look)


def wound_field(location: Location) -> str:
    return f"{location}_wound"


ATTRIBUTES = group("attributes", *get_args(Attribute), "damage_bonus", wide=True)
SKILLS = group("skills", items=Skill, actions=["shapeshift", "unshift"], wide=True)
WEAPONS = group("weapons", items=Weapon, wide=True)
ARMOUR = group("armour", items=Armour, wide=True)
EFFECTS = group(
    "effects",
    *("help", "edge", "strength_lost", "will_lost", "pain", "mental_shield"),
    *("grip", "disease", "disease_days"),
    wide=True,
)
LIMBS = tuple(map(wound_field, HUMAN_LOCATIONS.values()))
HEALTH = ("state", "wound_penalty")
HEALTH_ACTIONS = ("rest", "hurt")


class Being(Sheet):
    """What the sheets of characters and creatures have in common."""

    strength: int = _attribute()
    constitution: int = _attribute()
    coordination: int = _attribute()
    adaptation: int = _attribute()
    perception: int = _attribute()
    intelligence: int = _attribute()
    will: int = _attribute()
    presence: int = _attribute()
    damage_bonus: int = forms.integer()

    head_wound: WoundKey = wound_choice()
    body_wound: WoundKey = wound_choice()
    right_arm_wound: WoundKey = wound_choice()
    left_arm_wound: WoundKey = wound_choice()
    right_leg_wound: WoundKey = wound_choice()
    left_leg_wound: WoundKey = wound_choice()

    help: int = _effect()
    helpers: int = _effect()
    helping: str = forms.notes(gm_only=True)
    """The actors whose next test has had their help, with spaces between."""
    edge: int = _effect()
    strength_lost: int = _effect(9999)
    will_lost: int = _effect()
    pain: int = _effect()
    mental_shield: int = forms.integer(0, -99, 99, gm_only=True)
    grip: Grip = forms.choice("free", gm_only=True)
    shape_minutes: int = _effect(10**6)
    shape_difficulty: int = _effect()
    disease: Disease = forms.choice("none", gm_only=True)
    disease_days: int = _effect(when=("disease", get_args(Disease)[1:]))
    """The days of disease whose test has been taken."""
    disease_minutes: int = _effect(10**9)
    """The minutes since the last of those days."""

    @property
    def reaction(self) -> int:
        return (self.adaptation + self.perception) // 2

    @property
    def exoskeleton(self) -> Armour | None:
        """Return the strongest exoskeleton that is worn and works, if there is any."""
        working = (a for a in self.items(Armour) if a.worn and a.exoskeleton and not a.broken)
        return max(working, key=lambda suit: suit.strength_bonus, default=None)

    @property
    def strength_left(self) -> int:
        return max(self.attribute("strength") - self.strength_lost, 0)

    @property
    def will_left(self) -> int:
        return max(self.will - self.will_lost, 0)

    @property
    def protection(self) -> int:
        return sum(armour.protection for armour in self.items(Armour) if armour.worn)

    @property
    def locations(self) -> Mapping[Band, Location]:
        return HUMAN_LOCATIONS

    @property
    def damage_scale(self) -> Scale:
        return "H"

    @property
    def health(self) -> Degree:
        return WOUNDS.worst(
            getattr(self, wound_field(location)) for location in self.locations.values()
        )

    @property
    def wound_penalty(self) -> int:
        return self.health.penalty

    @property
    def state(self) -> Phrase:
        parts = [self.health.label]
        if self.shape_minutes:
            parts.append(word("shifted_for", time=duration(self.shape_minutes)))
        return Phrase(key="plain", values={"text": tuple(parts)})

    @property
    def is_out(self) -> bool:
        return self.health in (MORTAL, FATAL) or self.grip in ("swallowed", "engulfed")

    @property
    def is_stuck(self) -> bool:
        return self.grip != "free"

    def attribute(self, key: Attribute) -> int:
        value: int = getattr(self, key)
        suit = self.exoskeleton if key == "strength" else None
        return value + (suit.strength_bonus if suit else 0)

    def skill_for(self, use: SkillUse) -> Skill | None:
        skills = (skill for skill in self.items(Skill) if skill.use == use)
        return max(skills, key=lambda skill: skill.level, default=None)

    def statuses(self) -> Iterator[str]:
        """List the conditions that the token shows. A borrowed shape and a disease do not show."""
        shown = {
            "dead": self.health == FATAL,
            "dying": self.health == MORTAL,
            self.grip: self.is_stuck,
            "pain": self.pain > 0,
            "dominated": not self.will_left,
        }
        return (key for key, holds in shown.items() if holds)
