"""Tests random sessions of Empire Galactique, and its demo."""

import random
from contextlib import suppress

import pytest

from tabard.testing import ANNE, ELOI, GM, DeltaChecker
from tabard_protocol import Refusal
from tests.support.systems.empire import EmpireGame


def play_once(game, luck, cast):
    seat, who = luck.choice(cast)
    task = {
        "difficulty": luck.choice(["easy", "average", "hard"]),
        "precision": luck.choice(["vague", "normal", "precise", "precise", "precise"]),
        "destiny_spent": luck.choice([0, 0, 0, luck.randrange(25)]),
    }
    if game.prompts(seat) and luck.random() < 0.8:
        fields = game.prompts(seat)[0]["fields"]
        game.answer(
            seat, **{field["key"]: luck.choice(field["options"])["value"] for field in fields}
        )
        return
    moves = {
        lambda: game.attempt(seat, who, **task): 9,
        lambda: game.take(seat, "unskilled_test", who, values=task): 1,
        lambda: game.take(seat, "characteristic_test", who): 1,
        lambda: game.train(who): 1,
        lambda: game.take(GM, "rest", who, values={"days": luck.randint(6, 10)}): 1,
        lambda: game.take(GM, "begin_adventure"): 1,
        lambda: game.take(GM, "end_session"): 3,
    }
    luck.choices(list(moves), list(moves.values()))[0]()


@pytest.mark.parametrize("seed", range(2))
def test_random_sessions_survive_a_reload_after_every_command_and_keep_within_the_rules(seed):
    game, luck = EmpireGame(seed=seed), random.Random(seed)
    cast = [
        (ANNE, game.place(game.character(level=1, age=40))),
        (ELOI, game.character("Zed", ELOI, -1, age=60)),
        (GM, game.place(game.character("Officer", None, 2), 4.5, linked=False)),
    ]
    checker = DeltaChecker(game)
    for _ in range(90):
        with suppress(Refusal):
            play_once(game, luck, cast)
        game.reload()
        checker.check()
        for _, who in cast:
            assert game.sheet(who)["destiny"] >= 0
            assert game.skill(who)["level"] <= 6
            assert min(game.physique(who)) >= 2
    told = {card["title"]["key"] for card in game.cards()}
    assert {"tests", "tries", "survives", "trains"} <= told


@pytest.mark.parametrize(("language", "skill"), [("en", "Mechanics"), ("fr", "Mécanique")])
def test_the_demo_has_the_worked_examples_mechanic_and_an_envoy_who_must_roll(language, skill):
    game = EmpireGame(scene=False)
    game.build(game.system.demos[0], language)
    actors = {actor["name"]: id for id, actor in game.view(ANNE)["actors"].items()}
    assert sorted(actors) == ["Livia Sarn", "Ysa Korrin"]
    assert game.item(actors["Ysa Korrin"], skill)["derived"]["threshold"] == 15
    assert game.sheet(actors["Ysa Korrin"])["destiny"] == 50
    game.take(GM, "begin_adventure", None, [])
    assert (len(game.prompts(ANNE)), len(game.prompts(ELOI))) == (0, 1)
