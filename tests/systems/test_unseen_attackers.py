"""Tests that an unseen attacker's attack is told with nothing that places or identifies them."""

import pytest

from tabard.engine.seats import EVERYONE_SEAT
from tabard.systems.registry import find
from tabard.testing import ANNE, ELOI, GM, SPECTATOR, Game
from tests.support.worlds.preparation import alone, story

GUNS = {
    "starwars": {},
    "polaris": {"kind": "shooting"},
    "systotem": {},
    "etoiles": {"range": "ranged"},
}


def ambush(system, x=6.5):
    """Anne's Lia is east of a wall with the Lurker, whose sheet all may read. Éloi's Bo is west."""
    game = Game(find(system), seed=3)
    game.do(GM, "wall.create", scene=game.map, x1=2, y1=-1, x2=2, y2=41)
    game.lia = game.place(
        game.actor("character", "Lia", ANNE, [("weapon", "Sling", GUNS[system])]), 3.5
    )
    game.place(game.actor("character", "Bo", ELOI), 0.5)
    kit = [("weapon", "Zapper", GUNS[system])]
    game.lurker = game.place(game.actor("character", "Lurker", None, kit, {"sharing": "all"}), x)
    game.do(GM, "scene.update", id=game.map, vision=True)
    return game


def shoot(game, faces=None, **args):
    game.take(
        GM,
        "attack",
        game.lurker,
        faces,
        item=game.item(game.lurker, "Zapper")["id"],
        target=game.lia,
        **args,
    )


@pytest.mark.parametrize("system", GUNS)
def test_a_teammate_in_another_room_is_told_of_the_attack_without_the_attacker(system):
    game = ambush(system)
    # Enough for a hit in each system.
    for _ in range(5):
        shoot(game)
    assert "Zapper" in story(game, ANNE)
    for seat in (ELOI, EVERYONE_SEAT):
        assert "Someone unseen attacks Lia" in story(game, seat)
        assert not any(secret in repr(game.cards(seat)) for secret in ("Zapper", "Lurker"))


def test_where_a_hidden_shooter_stands_changes_no_card_prompt_or_odds():
    told = []
    for x in (5.5, 19.5):
        game = ambush("starwars", x)
        game.do(GM, "token.update", id=game.lurker, hidden=True)
        shoot(game, [2, 2, 2], overrides={"root": 20})
        asked, odds = game.prompts(ANNE)[0]["text"], game.preview_prompt(ANNE, reaction="dodge")
        game.answer(ANNE, [20], reaction="dodge")
        told.append([asked, odds, *map(game.cards, (ANNE, ELOI, SPECTATOR, EVERYONE_SEAT))])
    assert told[0] == told[1]
    assert game.read(ANNE, 0)[0] == "someone unseen attacks Lia"


def test_a_teammates_shot_does_not_tell_how_far_its_unseen_target_is():
    game = ambush("starwars")
    game.take(
        ANNE, "attack", game.lia, [20], item=game.item(game.lia, "Sling")["id"], target=game.lurker
    )
    assert game.read(ANNE)[1].startswith("Sling | Metres")
    assert game.read(ELOI) == ["Lia attacks someone unseen", "Sling", "Critical failure | d20 20"]


def test_the_question_that_a_rehearsed_hit_leaves_gives_nothing_of_the_monster():
    game = ambush("starwars")
    game.do(GM, "token.update", id=game.lurker, hidden=True)
    with alone(game):
        shoot(game, [1, 2, 2])
    text = game.prompts(ANNE)[0]["text"]
    assert game.word(text) == "someone unseen hits Lia, margin ? (unknown weapon)."
    assert game.cards(ANNE) == []


@pytest.mark.parametrize(("system", "action"), [("starwars", "contest"), ("polaris", "oppose")])
def test_who_is_challenged_by_someone_unseen_is_told_at_what(system, action):
    game = ambush(system)
    sheet = game.view(GM)["tokens"][game.lurker]["actor"]
    skill = game.do(GM, "item.add", actor=sheet, kind="skill", name="Riddles")["id"]
    game.take(GM, action, game.lurker, target=game.lia, values={"skill": skill})
    game.do(GM, "token.update", id=game.lurker, hidden=True)
    assert "Riddles" in game.word(game.prompts(ANNE)[0]["text"])
    assert "Riddles" not in repr(game.cards(ELOI))
