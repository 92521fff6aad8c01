"""What the passing of game time does to holds, borrowed shapes and diseases."""

from tabard.rules import Play
from tabard.systems.polaris.contests.shapeshifting import wear_off
from tabard.systems.polaris.creatures.diseases import incubate
from tabard.systems.polaris.creatures.victims import all_beings, end_lapsed_ties


def time_passes(play: Play, minutes: int) -> None:
    end_lapsed_ties(play)
    for who in all_beings(play):
        wear_off(play, who, minutes)
        incubate(play, who, minutes)
