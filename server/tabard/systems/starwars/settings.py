"""The world's settings for this system."""

from tabard.rules import Settings, forms


class HouseRules(Settings):
    """The numbers that the source leaves open, which the GM may set."""

    melee_reach: int = forms.integer(1, 1, 99, origin="house")
    secret_declarations: bool = forms.switch(True, origin="house")
    sharpest_turn: int = forms.integer(90, 15, 180, origin="house")
    manoeuvre_factor: int = forms.integer(2, 1, 4, origin="house")
    gunnery_difficulty: int = forms.integer(0, -20, 20, origin="house")
    front_arc: int = forms.integer(90, 10, 170, origin="house")
    rear_arc: int = forms.integer(90, 10, 170, origin="house")
    armour_die: str = forms.formula("1d6", origin="house")
    drift: int = forms.integer(1, 0, 99, origin="house")
