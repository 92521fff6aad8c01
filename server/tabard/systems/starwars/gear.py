"""Weapons, armour and Force powers on a sheet. The source has no catalogue: all are typed in."""

from typing import Literal

from tabard.rules import Item, forms


class Weapon(Item):
    """A ranged or melee weapon, with its damage and its skill."""

    key = "weapon"

    kind: Literal["ranged", "melee"] = forms.choice("ranged")
    damage: str = forms.formula("2d6")
    skill: str | None = forms.item("skill")


class Armour(Item):
    """A piece of armour, whose protection is taken off damage while it is worn."""

    key = "armour"

    protection: int = forms.integer(1, 0, 99)
    worn: bool = forms.switch(True)


class Power(Item):
    """A Force power, with its cost, its effect and the skill that it may test."""

    key = "power"

    cost: int = forms.integer(1, 0, 999)
    effect: str = forms.line()
    tested: bool = forms.switch(True)
    skill: str | None = forms.item("skill", when=("tested", (True,)))
