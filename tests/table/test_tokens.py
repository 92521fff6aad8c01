"""Tests creating, changing and moving tokens, and who may do so."""

import pytest

from tabard.engine.entries import update_change
from tabard.table.tokens import Token, move_change
from tabard.testing import ANNE, ELOI, GM, SPECTATOR
from tabard.testing.harness import PICTURES
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal

BAR = {"label": "PV", "value": 3, "max": 9, "colour": "#112233", "word": None, "arcs": []}


@pytest.fixture
def play():
    play = InMemoryWorld()
    play.hall = play.scene()
    play.hero = play.token(play.hall, "Hero", owner=ANNE.id)
    return play


def place(play, token):
    record = play.view(GM)["tokens"][token]
    return record["x"], record["y"]


def test_a_token_keeps_all_that_it_was_given(play):
    traits = {"size": 2, "facing": 90, "picture": PICTURES[0], "owner": ELOI.id, "bars": [BAR]}
    traits |= {"conditions": ["prone", "maudit"], "name": "<b>Bête</b>", "x": 0.123456789, "y": -4}
    token = play.token(play.hall, **traits)
    assert traits.items() <= play.view(GM)["tokens"][token].items()


def test_a_token_takes_its_owners_colour(play):
    assert play.view(GM)["tokens"][play.hero]["colour"] == ANNE.colour


def test_a_player_changes_only_their_own_token(play):
    play.do(ANNE, "token.move", id=play.hero, x=4, y=5)
    play.do(ANNE, "token.update", id=play.hero, conditions=["prone"])
    for command, args in [("move", {"x": 1, "y": 1}), ("update", {"name": "X"}), ("delete", {})]:
        with raises_refusal("not_owner", name="Hero"):
            play.do(ELOI, f"token.{command}", id=play.hero, **args)
    assert place(play, play.hero) == (4, 5)


@pytest.mark.parametrize("change", [{"hidden": True}, {"owner": ELOI.id}, {"owner": None}])
def test_only_a_gm_hides_a_token_or_gives_it_away(play, change):
    with raises_refusal("gm_only"):
        play.do(ANNE, "token.update", id=play.hero, **change)


def test_an_update_leaves_alone_what_it_does_not_name_and_nil_clears(play):
    play.do(GM, "token.update", id=play.hero, picture=PICTURES[0], bars=[BAR])
    play.do(GM, "token.update", id=play.hero, owner=None)
    token = play.view(GM)["tokens"][play.hero]
    assert (token["owner"], token["picture"], token["bars"]) == (None, PICTURES[0], [BAR])
    with raises_refusal("argument_type", field="name"):
        play.do(GM, "token.update", id=play.hero, name=None)


def test_a_misspelt_field_does_not_make_a_secret_public(play):
    with raises_refusal("argument_unknown", field="hiden"):
        play.token(play.hall, hiden=True)


@pytest.mark.rule(10)
@pytest.mark.parametrize(
    ("command", "args"),
    [("token.move", {"x": 1, "y": 1}), ("token.update", {"hidden": False}), ("token.delete", {})],
)
def test_a_hidden_token_and_an_absent_one_get_the_same_refusal(play, command, args):
    hidden = play.token(play.hall, hidden=True, owner=ANNE.id)
    backstage = play.token(play.scene(active=False), owner=ANNE.id)
    answers = set()
    for id in (hidden, backstage, "absent"):
        with raises_refusal("token_not_found") as caught:
            play.do(ANNE, command, id=id, **args)
        answers.add((caught.value.message, str(caught.value.values)))
    assert len(answers) == 1


def test_bars_are_for_the_owner_and_the_gm_until_shown(play):
    def bars():
        return [
            play.view(seat)["tokens"][play.hero]["bars"] for seat in (GM, ANNE, ELOI, SPECTATOR)
        ]

    play.do(GM, "token.update", id=play.hero, bars=[BAR])
    assert bars() == [[BAR], [BAR], [], []]
    play.do(GM, "token.update", id=play.hero, bars_shown=True)
    assert bars() == [[BAR]] * 4


def test_fifty_tokens_move_as_one_entry(play):
    ids = [play.token(play.hall) for _ in range(50)]
    before = play.state.seq
    play.do(GM, "tokens.move", moves=[{"id": id, "x": n, "y": 9} for n, id in enumerate(ids)])
    assert play.state.seq == before + 1
    assert [place(play, id) for id in ids] == [(n, 9) for n in range(50)]


def test_a_group_move_is_refused_whole(play):
    moves = [{"id": id, "x": 9, "y": 9} for id in (play.hero, play.token(play.hall))]
    with raises_refusal("not_owner"):
        play.do(ANNE, "tokens.move", moves=moves)
    with raises_refusal("token_repeated"):
        play.do(ANNE, "tokens.move", moves=[moves[0], moves[0]])
    assert place(play, play.hero) == (1.5, 1.5)


def test_staying_put_is_accepted(play):
    play.do(ANNE, "token.move", id=play.hero, x=1.5, y=1.5)
    assert play.log[-1].name == "token.move"


def test_a_token_names_only_what_exists(play):
    with raises_refusal("seat_not_found"):
        play.token(play.hall, owner="nobody")
    with raises_refusal("picture_not_found"):
        play.token(play.hall, picture="c" * 64 + ".png")
    with raises_refusal("argument_invalid", field="picture"):
        play.token(play.hall, picture="../tabard.sqlite")
    with raises_refusal("scene_not_found"):
        play.token("nowhere")


def test_a_wall_stops_a_player_and_not_the_gm(play):
    play.do(GM, "wall.create", scene=play.hall, x1=3, y1=0, x2=3, y2=5)
    with raises_refusal("wall_in_the_way", name="Hero"):
        play.do(ANNE, "token.move", id=play.hero, x=4.5, y=1.5)
    play.do(GM, "token.move", id=play.hero, x=4.5, y=1.5)
    assert place(play, play.hero) == (4.5, 1.5)


def test_a_door_lets_a_player_through_only_while_open(play):
    door = play.do(GM, "wall.create", scene=play.hall, x1=3, y1=0, x2=3, y2=5, door=True)["id"]
    for state in ("closed", "locked"):
        play.do(GM, "door.set", id=door, state=state)
        with raises_refusal("wall_in_the_way"):
            play.do(ANNE, "token.move", id=play.hero, x=4.5, y=1.5)
    play.do(GM, "door.set", id=door, state="open")
    play.do(ANNE, "token.move", id=play.hero, x=4.5, y=1.5)
    assert place(play, play.hero) == (4.5, 1.5)


def test_furniture_blocks_only_if_its_scene_says_so(play):
    table = {"x1": 3, "y1": 0, "x2": 3, "y2": 5, "kind": "object"}
    inn = play.do(GM, "scene.import", name="Inn", width=9, height=9, walls=[table], lights=[])["id"]
    play.do(GM, "scene.update", id=inn, objects_block=True)
    play.do(ANNE, "token.move", id=play.hero, x=4.5, y=1.5)  # On another scene.
    play.do(GM, "scene.activate", id=inn)
    guest = play.token(inn, owner=ANNE.id)
    with raises_refusal("wall_in_the_way"):
        play.do(ANNE, "token.move", id=guest, x=4.5, y=1.5)
    play.do(GM, "scene.update", id=inn, objects_block=False)
    play.do(ANNE, "token.move", id=guest, x=4.5, y=1.5)
    assert place(play, guest) == (4.5, 1.5)


@pytest.mark.parametrize("via", [[], [(1.0, 2.0)], [(3.0, 4.0), (5.0, 6.0)]])
@pytest.mark.parametrize("place", [(2.5, 3.5), (2.5, 9.0), (7.0, 9.0)])
def test_a_move_is_logged_as_any_other_change_of_its_fields_would_be(place, via):
    play = InMemoryWorld()
    scene = play.do(GM, "scene.create", name="Hall", width=20, height=20)["id"]
    id = play.do(GM, "token.create", scene=scene, name="Orc", x=0, y=0)["id"]
    play.do(GM, "token.move", id=id, x=2.5, y=3.5, via=[{"x": 1, "y": 2}])
    token, (x, y) = play.state.get(Token, id), place
    assert move_change(token, x, y, via) == update_change(token, x=x, y=y, via=via)
