"""Tests random play with a GM who meddles, reloaded and checked for every seat at each command."""

import random
from contextlib import suppress
from itertools import product

import pytest

from tabard.testing import ANNE, ELOI, GM, SEATS, DeltaChecker
from tabard_protocol import Refusal
from tests.support.systems.systotem import SystotemGame, medicine, skill, weapon

KIT = (
    weapon(damage="3d6"),
    medicine(3),
    skill("Dodge", 1, for_dodging=True),
    ("stage", "Numb", {"weakens": "all"}),
)
COMMANDS = 60


class Improviser:
    def __init__(self, seed):
        self.game, self.luck = SystotemGame(seed=seed), random.Random(seed)
        self.game.settings(soak=("gm", "subtracted")[seed % 2], reactions=seed != 3)
        values = {"spirit_max": 3, "bear": 3, "owl": 3, "attack_threshold": 5}
        self.cast = {
            self.game.person(f"Person {n}", owner, KIT, damage=7 * n, **values): owner or GM
            for n, owner in enumerate((ANNE, ELOI, None, None))
        }
        self.game.fight("combat", self.cast)
        self.game.next()

    def step(self):
        moves = [self.act] * 6 + [self.game.next, self.meddle, self.wait]
        while True:
            with suppress(Refusal):
                return (self.answer if self.game.prompts() else self.luck.choice(moves))()

    def act(self):
        """An action picked at random, by the first who may take it."""
        action = self.luck.choice(self.game.system.actions)
        pairs = list(product(self.cast, repeat=2))
        for who, target in self.luck.sample(pairs, len(pairs)):
            seat = GM if action.gm_only else self.cast[who]
            args = {"target": target} if action.target else {}
            if action.item:
                args["item"] = self.game.id(who, "Club" if action.target else "Dodge")
            with suppress(Refusal):
                self.game.format_all_phrases(self.game.preview(seat, action.key, who, **args))
                return self.game.take(seat, action.key, who, **args)
        return self.meddle()

    def answer(self):
        asked = self.game.prompts()[0]
        spends = any(field["key"] == "spent" for field in asked["fields"])
        seat = next((candidate for candidate in SEATS if candidate.id == asked["seat"]), GM)
        self.game.answer(seat, **{"spent": self.luck.randint(0, 2)} if spends else {})

    def wait(self):
        self.game.wait(self.luck.choice([1, 3, 60 * 24 * 8]))

    def meddle(self):
        who, flip = self.luck.choice(list(self.cast)), self.luck.random() < 0.3
        if self.luck.random() < 0.5:
            self.game.do(GM, "token.update", id=who, hidden=flip)
        else:
            self.game.edit(who, damage=self.luck.randint(0, 30), knocked_out=flip)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_random_play_is_the_same_when_reloaded_and_every_seat_follows_it(seed):
    straight, reloaded = Improviser(seed), Improviser(seed)
    watching = DeltaChecker(straight.game)
    for _ in range(COMMANDS):
        straight.step(), reloaded.step()
        watching.check()
        reloaded.game.reload()
    assert [e.events for e in straight.game.log] == [e.events for e in reloaded.game.log]
    assert len({card["title"]["key"] for card in straight.game.cards()}) >= 8
