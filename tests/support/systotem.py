"""A SYSTOTEM world in memory, with short ways to people it."""

from fractions import Fraction

from tests.support.fights import Game
from tests.support.play import GM


def skill(name, level, totem="eagle", **values):
    return ("skill", name, {"level": level, "totem": totem, **values})


def medicine(level):
    return skill("Medicine", level, "owl", for_medicine=True)


def weapon(name="Club", damage="1d6"):
    return ("weapon", name, {"damage": damage})


def chance(preview):
    return preview["chance"] and Fraction(*preview["chance"])


def figures(preview):
    return {figure["key"]: figure["value"] for figure in preview["figures"]}


class Road(Game):
    def __init__(self, **options):
        super().__init__("systotem", **options)

    def person(self, name, owner=None, items=(), traits=None, kind="character", **values):
        """Their token. Every totem is 1 unless told otherwise."""
        return self.place(self.actor(kind, name, owner, items, traits, **values))

    def id(self, who, name):
        return self.item(who, name)["id"]

    def edit_item(self, who, name, /, **values):
        actor = self._actor(who)["id"]
        self.do(GM, "item.update", actor=actor, id=self.id(who, name), values=values)

    def attack(self, seat, who, target, /, faces=None, **args):
        self.take(seat, "attack", who, faces, item=self.id(who, "Club"), target=target, **args)

    def wound(self, who, points, /, **values):
        self.take(GM, "hurt", who, [1], values={"damage": str(points)})
        self.answer(GM, [], **values)

    def wait(self, minutes):
        self.do(GM, "clock.advance", [], minutes=minutes)

    def undo(self):
        self.do(GM, "history.undo", [], seq=self.state.seq)

    def damage(self, who):
        return self.sheet(who)["damage"]

    def conditions(self, who):
        return list(self.view(GM)["tokens"][who]["conditions"])

    def outlook(self, who):
        return self.word(self.sheet(who)["outlook"])

    def asked(self, seat=GM):
        return [one["title"]["key"].removeprefix("prompt.") for one in self.prompts(seat)]

    def foresee(self, seat, /, **values):
        return self.query(seat, "prompt.preview", id=self.prompts(seat)[0]["id"], values=values)

    def combatant(self, who, seat=GM):
        return next(one for one in self.view(seat)["combatants"].values() if one["token"] == who)
