"""The world's settings for this system."""

from tabard.rules import Settings, forms


class HouseRules(Settings):
    """The numbers that the source leaves open, which the GM may set."""

    melee_reach: int = forms.integer(1, 1, 99, origin="house")
    wounds_shown: bool = forms.switch(origin="house")
    frenzy_step: int = forms.integer(1, 1, 99, origin="house")
    siren_range: int = forms.integer(20, 1, 9999, origin="house")
