"""The world's settings for this system."""

from tabard.rules import Settings, forms
from tabard.systems.empire.skills import MAX_LEVEL, MIN_LEVEL


class HouseRules(Settings):
    """The numbers that the source leaves open, which the GM may set."""

    unskilled_level: int = forms.integer(0, MIN_LEVEL, 0, origin="house")
    training_gain: int = forms.integer(1, 1, MAX_LEVEL, origin="house")
