"""Tests that a token's hidden name reaches nobody but GMs and whoever plays it, by any path."""

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR
from tabard_protocol import Refusal
from tests.support.systems.etoiles import EtoilesGame, MassBattleGame
from tests.support.systems.starwars import StarWarsGame
from tests.support.worlds.in_memory import raises_refusal

NAME = "Doppelganger"
PISTOL = ("weapon", "Pistol", {"damage": "1d6", "range": "ranged"})


def all_told(play, seat):
    """Every view that the seat ever had, and its History."""
    reader = play.history_reader(seat)
    views = [reader.view(play.past.state(seq)) for seq in range(play.state.seq + 1)]
    return repr([views, list(reader.entry_views(reader.replay(1, play.state.seq), ()))])


def assert_kept(play):
    assert NAME in all_told(play, GM)
    for seat in (ANNE, ELOI, SPECTATOR):
        assert NAME not in all_told(play, seat)


@pytest.fixture
def table():
    table = EtoilesGame()
    table.lia = table.place(table.actor("character", "Lia", ANNE, [PISTOL]), 3.5, 3.5)
    sheet = table.actor("character", NAME, None, [PISTOL, ("weapon", "Claws", {})])
    args = {"scene": table.map, "x": 8.5, "y": 3.5, "name_hidden": True}
    (table.foe,) = table.do(GM, "actor.place", id=sheet, **args)["ids"]
    return table


def test_only_a_gm_hides_or_tells_a_name_and_whoever_plays_the_token_reads_it(table):
    def names():
        return [
            table.view(seat)["tokens"][table.foe]["name"] for seat in (GM, ANNE, ELOI, SPECTATOR)
        ]

    assert names() == [NAME, "?", "?", "?"]
    table.do(GM, "token.update", id=table.foe, owner=ELOI.id)
    assert names() == [NAME, "?", NAME, "?"]
    with raises_refusal("gm_only"):
        table.do(ELOI, "token.update", id=table.foe, name_hidden=False)
    table.do(GM, "token.update", id=table.foe, name_hidden=False)
    assert names() == [NAME] * 4
    table.do(GM, "history.undo")
    assert names() == [NAME, "?", NAME, "?"]


@pytest.mark.parametrize("text", ["/ic Trust me.", "/r 1d6"])
def test_gms_and_whoever_plays_the_token_read_its_name_as_the_speaker(table, text):
    table.do(GM, "token.update", id=table.foe, owner=ELOI.id)
    id = table.do(GM, "chat.send", text=text, speaker=table.foe)["id"]
    table.reload()
    read = [table.view(seat)["messages"][id]["speaker"] for seat in (GM, ANNE, ELOI, SPECTATOR)]
    assert read == [NAME, "?", NAME, "?"]


def test_a_fight_tells_it_in_no_card_turn_prompt_line_of_chat_or_history(table):
    table.do(GM, "token.move", id=table.foe, x=4.5, y=3.5)
    table.do(GM, "chat.send", text="/ic Trust me.", speaker=table.foe)
    table.do(GM, "chat.send", text="/r 1d6", speaker=table.foe)
    table.take(
        GM, "attack", table.foe, item=table.item(table.foe, "Pistol")["id"], target=table.lia
    )
    assert table.read(ANNE)[0].startswith("a stranger attacks Lia")
    assert table.read(ANNE, language="fr")[0].startswith("un inconnu attaque Lia")
    assert table.read(GM)[0].startswith(f"{NAME} attacks Lia")
    while table.prompts():
        table.answer(GM)
    table.fight("combat", [table.lia, table.foe])
    ids = [id for id, row in table.view(GM)["combatants"].items() if row["token"] == table.foe]
    table.do(GM, "combatants.update", ids=ids, group=f"{NAME}s")
    for _ in range(3):
        table.next()
    assert len(table.view(ANNE)["combatants"]) == 2
    table.do(GM, "token.delete", id=table.foe)
    table.do(GM, "history.undo")
    assert_kept(table)


def test_a_card_that_a_player_causes_still_names_it_to_the_gm(table):
    pistol = table.item(table.lia, "Pistol")["id"]
    table.take(ANNE, "attack", table.lia, item=pistol, target=table.foe)
    assert any(NAME in repr(card) for card in table.cards(GM))
    assert_kept(table)


def test_no_refusal_or_offer_tells_it(table):
    def refusal(seat, command, **args):
        with pytest.raises(Refusal) as caught:
            table.do(seat, command, **args)
        return caught.value.code, caught.value.values["name"]

    table.do(GM, "token.update", id=table.foe, conditions=["dead"])
    pistol = table.item(table.lia, "Pistol")["id"]
    shot = {"action": "attack", "tokens": [table.lia], "item": pistol, "target": table.foe}
    assert refusal(ANNE, "token.move", id=table.foe, x=1, y=1) == ("not_owner", "?")
    assert refusal(ANNE, "action.take", **shot) == ("target_out", "?")
    assert refusal(GM, "action.take", **shot) == ("target_out", NAME)
    assert refusal(ANNE, "action.take", **shot | {"tokens": [table.foe]}) == ("not_owner", "?")
    offers = repr(table.offers(ANNE, table.lia, target=table.foe))
    assert ("target_out" in offers, NAME in offers) == (True, False)


def test_sharing_its_sheet_does_not_tell_it(table):
    table.do(GM, "actor.update", id=table.actor_of(table.foe), sharing="all")
    assert table.view(ANNE)["tokens"][table.foe]["actor"] is None
    assert_kept(table)


def test_a_mass_battle_keeps_it():
    war = MassBattleGame()
    pikes = war.blue("Pikes", 3.5, 3.5, ANNE)
    sheet = war.actor("unit", NAME, traits={"team": "foes"})
    war.units.append(foe := war.place(sheet, 4.5, 3.5, name_hidden=True))
    war.begin()
    war.orders(attacks={pikes: foe, foe: pikes})
    for _ in range(12):
        if war.moment != "ended":
            war.answer(GM) if war.prompts() else war.next()
    assert_kept(war)


def test_a_dogfight_keeps_it_even_among_the_targets_to_choose_from():
    game = StarWarsGame()
    hawk = game.ship("Hawk", 10, 10, 90, ANNE)
    sheet = game.actor("ship", NAME, None, [("gun", "Laser", {"damage": "1d6", "range": 10})])
    game.fight("space", [hawk, game.place(sheet, 18, 10, facing=270, name_hidden=True)])
    for _ in range(20):
        game.play_by_default()
    assert "'label': '?'" in all_told(game, ANNE)
    assert_kept(game)
