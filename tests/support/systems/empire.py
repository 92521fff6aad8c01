"""An Empire Galactique world in memory, with short ways to people it and to test a skill."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from tabard.testing import ANNE, GM, Game

PHYSICAL = ("strength", "endurance", "dexterity")


@cache
def _totals(dice):
    return Counter(map(sum, product(range(1, 7), repeat=dice)))


def brute_force_chance(dice, succeeds):
    """Return the chance of success, by going through every way that the dice can fall."""
    return Fraction(sum(ways for total, ways in _totals(dice).items() if succeeds(total)), 6**dice)


class EmpireGame(Game):
    """A game of Empire Galactique in memory."""

    def __init__(self, **options):
        super().__init__("empire", **options)

    def character(self, name="Ysa", owner=ANNE, level=4, marks="", traits=None, **values):
        """Create a character: by default the worked examples' Dexterity 11 and Mechanics 4."""
        mechanics = ("skill", "Mechanics", {"level": level, "marks": marks})
        return self.actor(
            "character", name, owner, [mechanics], traits, **{"dexterity": 11} | values
        )

    def skill(self, who, name="Mechanics"):
        return self.item(who, name)["values"]

    def edit_skill(self, who, seat=GM, /, **values):
        self.do(seat, "item.update", actor=who, id=self.item(who, "Mechanics")["id"], values=values)

    def attempt(self, seat, who, faces=None, overrides=None, **values):
        item = self.item(who, "Mechanics")["id"]
        self.take(
            seat, "skill_test", who, faces, item=item, values=values, overrides=overrides or {}
        )

    def train(self, who, seat=GM, /, **args):
        self.take(
            seat, "train", who, [], values={"skill": self.item(who, "Mechanics")["id"]}, **args
        )

    def rewards(self, seat):
        """Return the buttons of the seat's first prompt."""
        return [
            self.word(option["label"]) for option in self.prompts(seat)[0]["fields"][0]["options"]
        ]

    def physique(self, who):
        return [self.sheet(who)[key] for key in PHYSICAL]
