"""Tests Polaris's demo, played by default and at random."""

import random
from contextlib import suppress

import pytest

from tabard.testing import ANNE, GM, SPECTATOR, DeltaChecker
from tabard_protocol import Refusal
from tests.support.systems.polaris import PolarisGame


def demo(language="en", seed=0):
    game = PolarisGame(seed=seed, scene=False)
    return game.build(game.system.demos[0], language)


def test_the_demo_is_one_click_from_the_hackers_move_and_tells_the_gm_alone_what_to_do():
    game = demo("fr")
    assert [len(game.view(seat)["messages"]) for seat in (GM, ANNE, SPECTATOR)] == [1, 0, 0]
    game.next(faces=[])
    assert [prompt["name"] for prompt in game.prompts(ANNE)] == ["Nessa Orlo"]
    assert list(game.meters(SPECTATOR).values()) == [12, 8, 12, 9, 8, 13]


@pytest.mark.parametrize("seed", range(3))
def test_the_demos_intrusion_plays_to_its_end_on_default_answers(seed):
    game = demo(seed=seed)
    watching = DeltaChecker(game, (GM, ANNE, SPECTATOR))
    while not game.encounter()["ended"]:
        game.answer(ANNE) if game.prompts(ANNE) else game.next()
        game.reload()
        watching.check()
        assert game.encounter()["round"] < 40
    assert game.read(SPECTATOR)[0].startswith("The intrusion ends")


def step(game, luck, tokens):
    """One command. The rarer an action has been, the likelier it is."""
    if game.prompts():
        return game.answer(GM)
    if luck.random() < 0.05:
        return game.do(GM, "clock.advance", minutes=luck.choice([60, 3000]))
    who, target = luck.sample(tokens, 2)
    aim = {"target": target} if luck.random() < 0.85 else {}
    if offers := [
        candidate for candidate in game.offers(GM, who, **aim) if not candidate["objection"]
    ]:
        offer = min(offers, key=lambda candidate: game.taken.count(candidate["action"]))
        game.take(GM, offer["action"], who, item=offer["item"], **aim)
        game.taken.append(offer["action"])
    return None


def play_random_session(seed, after):
    game, luck = demo(seed=seed), random.Random(seed)
    game.taken, check = [], after(game)
    game.settings(melee_reach=99, siren_range=99)
    tokens = sorted(game.view(GM)["tokens"])
    game.do(GM, "token.update", id=luck.choice(tokens), hidden=True)
    for _ in range(90):
        step(game, luck, tokens)
        check()
    return game


def test_random_play_is_the_same_when_reloaded_and_shows_no_npcs_dice():
    straight = play_random_session(0, lambda game: DeltaChecker(game, (GM, ANNE, SPECTATOR)).check)
    reloaded = play_random_session(0, lambda game: game.reload)
    assert [entry.events for entry in straight.log] == [entry.events for entry in reloaded.log]
    assert len(set(straight.taken)) > 12
    lines = (line for card in straight.cards(SPECTATOR) for line in card["lines"])
    said = [(straight.word(line["text"]), line["figures"]) for line in lines]
    npcs = ("Guard", "Siren", "Kraken", "Proteus", "Warden")
    theirs = [figures for text, figures in said if text.startswith(npcs) and ", margin" in text]
    assert theirs
    assert {figure["value"] for figures in theirs for figure in figures} == {None}


def test_a_random_combat_of_the_whole_cast_keeps_every_view_in_step():
    game, luck = demo(seed=5), random.Random(5)
    game.settings(melee_reach=99, siren_range=99)
    view = game.view(GM)
    kinds = {id: view["actors"][token["actor"]]["kind"] for id, token in view["tokens"].items()}
    cast = sorted(id for id, kind in kinds.items() if kind in ("character", "creature"))
    game.fight("combat", cast)
    watching = DeltaChecker(game, (ANNE, SPECTATOR))
    while not game.encounter()["ended"] and game.encounter()["round"] < 4:
        for combatant in game.view(GM)["combatants"].values():
            if combatant["current"]:
                target = luck.choice(cast)
                with suppress(Refusal, IndexError):
                    offer = luck.choice(game.offers(GM, combatant["token"], target=target)[:3])
                    game.take(
                        GM, offer["action"], combatant["token"], item=offer["item"], target=target
                    )
        if not game.encounter()["ended"]:
            game.next()
        game.reload()
        watching.check()
    assert any(game.sheet(token)["wound_penalty"] for token in cast)
