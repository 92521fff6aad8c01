"""A SYSTOTEM world in memory, with short ways to people it."""

from tabard.testing import GM, Game


def skill(name, level, totem="eagle", **values):
    return ("skill", name, {"level": level, "totem": totem, **values})


def medicine(level):
    return skill("Medicine", level, "owl", for_medicine=True)


def weapon(name="Club", damage="1d6"):
    return ("weapon", name, {"damage": damage})


class SystotemGame(Game):
    """A game of SYSTOTEM in memory."""

    def __init__(self, **options):
        super().__init__("systotem", **options)

    def person(self, name, owner=None, items=(), traits=None, kind="character", **values):
        """Place someone, and return their token. Every totem is 1 unless told otherwise."""
        return self.place(self.actor(kind, name, owner, items, traits, **values))

    def id(self, who, name):
        return self.item(who, name)["id"]

    def attack(self, seat, who, target, /, faces=None, **args):
        self.take(seat, "attack", who, faces, item=self.id(who, "Club"), target=target, **args)

    def wound(self, who, points, /, **values):
        self.take(GM, "hurt", who, [1], values={"damage": str(points)})
        self.answer(GM, [], **values)

    def undo(self):
        self.do(GM, "history.undo", [], seq=self.state.seq)

    def damage(self, who):
        return self.sheet(who)["damage"]

    def outlook(self, who):
        return self.word(self.sheet(who)["outlook"])

    def asked(self, seat=GM):
        return [prompt["title"]["key"].removeprefix("prompt.") for prompt in self.prompts(seat)]

    def combatant(self, who, seat=GM):
        return next(
            combatant
            for combatant in self.view(seat)["combatants"].values()
            if combatant["token"] == who
        )
