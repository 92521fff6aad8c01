"""A Polaris world in memory, and a reading of its d20 that owes nothing to the rules' code."""

from fractions import Fraction
from itertools import product

from tabard.testing import ANNE, GM, Game

# By margin, from 0 to 35.
_MODIFIERS = "000112233344455666667777788888888889"


def skill(use, level, mastery=0):
    return "skill", use.capitalize(), {"use": use, "level": level, "mastery": mastery}


def program(purpose, level):
    return "program", purpose, {"purpose": purpose, "level": level}


def weapon(name, damage, **values):
    return "weapon", name, {"damage": damage, **values}


def armour(protection, **values):
    return "armour", "Suit", {"protection": protection, **values}


def margin(face, level, mastery=0):
    """Return the margin of a success, or 0 for a failure."""
    if face == level or (face == 20 and level > 20):
        return face + mastery
    return face if face < level else 0


def modifier(margin):
    return int(_MODIFIERS[min(margin, 35)])


def brute_force_chance(holds, dice=1):
    """Return the share of all throws for which it holds, as a preview gives a chance."""
    throws = list(product(range(1, 21), repeat=dice))
    return list(
        Fraction(sum(bool(holds(*faces)) for faces in throws), len(throws)).as_integer_ratio()
    )


class PolarisGame(Game):
    """A game of Polaris in memory, in which everyone is known by their token."""

    def __init__(self, **options):
        super().__init__("polaris", **options)

    def someone(self, kind, name, *items, owner=None, x=1.5, y=1.5, shared=False, **values):
        traits = {"sharing": "all"} if shared else None
        return self.place(self.actor(kind, name, owner, items, traits, **values), x, y)

    def hero(self, *items, name="Kyle", owner=ANNE, **values):
        return self.someone("character", name, *items, owner=owner, **values)

    def guard(self, *items, name="Guard", x=2.5, **values):
        return self.someone("character", name, *items, x=x, **values)

    def creature(self, name, *items, x=2.5, **values):
        return self.someone("creature", name, *items, x=x, **values)

    def device(self, kind, **values):
        return self.place(self.actor("device", kind.capitalize(), kind=kind, **values), 3.5)

    def use(self, seat, action, who, item, /, faces=None, **args):
        return self.take(seat, action, who, faces, item=self.item(who, item)["id"], **args)

    def chance(self, action, who, **args):
        return self.preview(GM, action, who, **args)["chance"]

    def figures(self, action, who, seat=GM, **args):
        return {
            figure["key"]: figure["value"]
            for figure in self.preview(seat, action, who, **args)["figures"]
        }

    def offered(self, seat, who, target=None):
        aim = {"target": target} if target else {}
        return [offer["action"] for offer in self.offers(seat, who, **aim)]

    def meters(self, seat=GM):
        return {
            self.word(meter["label"]): meter["value"] for meter in self.encounter(seat)["meters"]
        }

    def outcome(self):
        return self.word(self.encounter()["outcome"])
