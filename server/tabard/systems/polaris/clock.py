"""What the passing of game time does."""

from tabard.rules import Play
from tabard.systems.polaris.contests.shapes import wear_off
from tabard.systems.polaris.creatures.bonds import beings, loosen
from tabard.systems.polaris.creatures.diseases import incubate


def time_passes(play: Play, minutes: int) -> None:
    loosen(play)
    for who in beings(play):
        wear_off(play, who, minutes)
        incubate(play, who, minutes)
