"""The numbers that the source leaves open."""

from tabard.rules import Settings, forms


class HouseRules(Settings):
    melee_reach: int = forms.integer(1, 1, 99, origin="house")
    wounds_shown: bool = forms.switch(origin="house")
    frenzy_step: int = forms.integer(1, 1, 99, origin="house")
    siren_range: int = forms.integer(20, 1, 9999, origin="house")
