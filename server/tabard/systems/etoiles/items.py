"""The lines of a character's sheet. A preset's damage or protection is only there to type over."""

from typing import ClassVar, Literal

from tabard.rules import Item, forms
from tabard.systems.etoiles.characteristics import Characteristic
from tabard.systems.etoiles.encumbrance import BULK

SkillUse = Literal["tests", "initiative", "aimed_blow", "duels", "tactics", "strategy"]
ItemState = Literal["ready", "stowed", "dropped", "broken"]


def _preset(thing: str, **values: str | int) -> dict[str, str | float]:
    return {"bulk": BULK[thing], **values}


class Skill(Item):
    """A skill (compétence), with its characteristic and its experience."""

    key = "skill"
    presets: ClassVar = {
        "reflexes": {"characteristic": "agility", "use": "initiative"},
        "aimed_blow": {"characteristic": "force", "use": "aimed_blow"},
        "duelling": {"characteristic": "force", "use": "duels"},
        "tactics": {"characteristic": "education", "use": "tactics"},
        "strategy": {"characteristic": "education", "use": "strategy"},
    }

    characteristic: Characteristic = forms.choice("education", "field")
    use: SkillUse = forms.choice("tests")
    exp: int = forms.integer(0, 0, 999)
    barred: bool = forms.switch()


class Power(Item):
    """A power (pouvoir) or a spell (sort)."""

    key = "power"

    effect: str = forms.line()


class Belonging(Item):
    """Something that a character carries, whose bulk counts towards their load."""

    bulk: float = forms.decimal(1, 0, 999)
    state: ItemState = forms.choice("ready")

    @property
    def load(self) -> float:
        return 0 if self.state == "dropped" else self.bulk


class Weapon(Belonging):
    """A melee or ranged weapon, with its damage and its skill."""

    key = "weapon"
    presets: ClassVar = {
        "fists": {"bulk": 0, "damage": "1d2"},
        "club": _preset("club", damage="1d4"),
        "folding_staff": _preset("folding_staff", damage="1d4"),
        "extended_staff": _preset("extended_staff", damage="1d6"),
        "sword": _preset("sword", damage="1d6"),
        "lightsaber": _preset("lightsaber", damage="2d6"),
        "pistol": _preset("pistol", damage="1d6", range="ranged"),
    }

    damage: str = forms.formula("1d6")
    range: Literal["melee", "ranged"] = forms.choice("melee")
    stuns: bool = forms.switch()
    skill: str | None = forms.item("skill")


class Armour(Belonging):
    """A piece of armour, whose protection is taken off damage while it is ready."""

    key = "armour"
    presets: ClassVar = {
        "robe_tm": _preset("robe_tm", protection=0),
        "robe_la": _preset("robe_la", protection=0),
        "light_armour": _preset("light_armour", protection=1),
        "heavy_armour": _preset("heavy_armour", protection=2),
        "sealed_suit": _preset("sealed_suit", protection=3),
    }

    protection: int = forms.integer(1, 0, 99)


class Gear(Belonging):
    """Any other equipment, with its quantity."""

    key = "gear"
    presets: ClassVar = {
        "travel_bag": _preset("travel_bag"),
        "reinforced_bag": _preset("reinforced_bag"),
        "case": _preset("case"),
        "small_device": _preset("small_device"),
        "large_item": _preset("large_item"),
        "bulky_item": _preset("bulky_item"),
    }

    quantity: int = forms.integer(1, 0, 999)

    @property
    def load(self) -> float:
        return super().load * self.quantity
