"""The numbers that the source leaves open."""

from tabard.rules import Settings, forms
from tabard.systems.empire.skills import HIGHEST_LEVEL, LOWEST_LEVEL


class HouseRules(Settings):
    unskilled_level: int = forms.integer(0, LOWEST_LEVEL, 0, origin="house")
    training_gain: int = forms.integer(1, 1, HIGHEST_LEVEL, origin="house")
