"""Weapons and armour. The source has no catalogue: all is typed in."""

from typing import Literal

from tabard.rules import Item, forms

_POWERED = ("exoskeleton", (True,))


class Weapon(Item):
    """A shooting or melee weapon, with its damage and its skill."""

    key = "weapon"

    kind: Literal["shooting", "melee"] = forms.choice("shooting", "weapon")
    damage: str = forms.formula("2d10")
    range: int = forms.integer(30, 1, 99_999, when=("kind", ("shooting",)))
    skill: str | None = forms.item("skill")


class Armour(Item):
    """A piece of armour, which may be an exoskeleton that adds to Strength."""

    key = "armour"

    protection: int = forms.integer(4, 0, 999)
    worn: bool = forms.switch(True)
    exoskeleton: bool = forms.switch()
    strength_bonus: int = forms.integer(5, 0, 999, when=_POWERED)
    integrity: int = forms.integer(15, 0, 99, when=_POWERED)
    broken: bool = forms.switch(when=_POWERED)
