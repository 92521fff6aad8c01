"""What a character's sheet lists besides skills. The source has no catalogue: all is typed in."""

from typing import Literal

from tabard.rules import Item, forms


class Weapon(Item):
    key = "weapon"

    kind: Literal["ranged", "melee"] = forms.choice("ranged")
    damage: str = forms.formula("2d6")
    skill: str | None = forms.item("skill")


class Armour(Item):
    key = "armour"

    protection: int = forms.integer(1, 0, 99)
    worn: bool = forms.switch(True)


class Power(Item):
    key = "power"

    cost: int = forms.integer(1, 0, 999)
    effect: str = forms.line()
    tested: bool = forms.switch(True)
    skill: str | None = forms.item("skill", when=("tested", (True,)))
