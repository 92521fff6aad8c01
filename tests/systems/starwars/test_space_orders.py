"""Tests shields, declarations, piloting and flight in space combat.

Anne's Hawk faces the GM's Wasp, 8 cells east.
"""

from fractions import Fraction

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR, DeltaChecker, preview_chance
from tests.support.systems.starwars import StarWarsGame, gun, skill
from tests.support.worlds.in_memory import raises_refusal

IDLE = {"intent": "manoeuvre"}


@pytest.fixture
def game(game):
    game.hawk = game.ship("Hawk", 10, 10, 90, ANNE)
    game.wasp = game.ship("Wasp", 18, 10, 270)
    return game


def begin(game, *others, **setup):
    game.fight("space", [game.hawk, game.wasp, *others], **setup)
    game.next()


def shields(game, ship):
    return [game.sheet(ship)[f"shields_{side}"] for side in ("front", "wings", "rear")]


def test_a_ships_token_turns_and_wears_its_structure_and_three_shield_arcs(game):
    game.edit(game.hawk, shields_max=6)
    token = game.view(ANNE)["tokens"][game.hawk]
    assert (token["glyph"], token["turns"]) == ("ship", True)
    assert [(bar["value"], bar["arcs"]) for bar in token["bars"]] == [
        (20, []),
        (6, [[0, 90]]),
        (0, [[90, 90], [-90, 90]]),
        (0, [[180, 90]]),
    ]


def test_a_space_combat_needs_two_sides(game):
    game.fight("space", [game.hawk])
    with raises_refusal("one_side"):
        game.next()


def test_a_pilot_shares_out_the_shields_which_stay_there_by_default(game):
    game.edit(game.hawk, shields_max=6)
    begin(game)
    assert game.asked() == [("shields", "Hawk")]
    with raises_refusal("shields_short", points=6):
        game.answer(ANNE, [], wings=4, rear=3)
    game.answer(ANNE, [], wings=2, rear=3)
    assert shields(game, game.hawk) == [1, 2, 3]
    game.declare(IDLE, IDLE)
    game.next(), game.next()
    game.answer(ANNE, [])
    assert shields(game, game.hawk) == [1, 2, 3]


def test_players_cannot_drag_or_turn_their_ship_until_the_combat_ends(game):
    begin(game)
    with raises_refusal("token_held"):
        game.do(ANNE, "token.move", id=game.hawk, x=1, y=1)
    with raises_refusal("token_held"):
        game.do(ANNE, "token.update", id=game.hawk, facing=0)
    game.do(GM, "encounter.end", id=game.record.id)
    assert game.read(SPECTATOR)[1] == "The GM has ended the encounter."
    game.do(ANNE, "token.move", id=game.hawk, x=1, y=1)


def test_a_declaration_reaches_nobody_else_until_the_last_is_in(game):
    game.do(GM, "team.join", seat=ELOI.id, team="foes")
    moth = game.ship("Moth", 18, 14, 270, ELOI)
    begin(game, moth)
    watching, id = DeltaChecker(game), game.prompts(ANNE)[0]["id"]
    game.answer(ANNE, intent="other", deed="Play dead", turn=-90, distance=3)
    sent = watching.check()
    assert sent[ELOI] == sent[SPECTATOR] == [("patch", "prompts", id, {"answered": True})]
    with raises_refusal("prompt_answered"):
        game.do(ANNE, "prompt.answer", [], id=id)
    game.answer(GM)
    assert "Play dead" not in repr([watching.check(), game.view(ELOI), game.view(SPECTATOR)])
    assert game.encounter(ELOI)["marks"] == []

    game.answer(ELOI)
    game.answer(GM)
    assert game.read(SPECTATOR)[1:3] == ["Hawk tries: Play dead", "Wasp aims at Hawk (Laser)"]
    route = game.encounter(SPECTATOR)["marks"][0]
    assert (route["kind"], route["to"]["x"], route["to"]["y"]) == ("route", 10, 7)


def test_declarations_show_at_once_where_they_are_not_secret(game):
    game.settings(secret_declarations=False)
    begin(game)
    game.answer(ANNE)
    assert game.note(game.hawk, SPECTATOR) == "Shoot"


def test_a_course_keeps_to_the_ships_speed_and_a_right_angle(game):
    begin(game)
    with raises_refusal("argument_too_large", field="distance", limit=4):
        game.answer(ANNE, [], distance=5)
    with raises_refusal("argument_too_small", field="turn", limit=-90):
        game.answer(ANNE, [], turn=-91)
    with raises_refusal("argument_missing", field="target"):
        game.answer(ANNE, [], target=None)
    with raises_refusal("argument_invalid", field="target"):
        game.answer(ANNE, [], target=game.hawk)


def test_the_form_previews_the_course_and_the_weapons_arc_at_its_end(game):
    begin(game)
    route, cone, arrow = game.preview_prompt(ANNE, turn=90, distance=3)["marks"]
    assert route["to"] == cone["at"] == {"x": 10, "y": 13, "token": None}
    assert (cone["angle"], cone["spread"], cone["radius"]) == (180, 90, 10)
    assert arrow["to"]["token"] == game.wasp


@pytest.mark.parametrize(("face", "pose"), [(12, (4, 10, 270)), (13, (10, 13, 180))])
def test_a_successful_manoeuvre_doubles_the_course_and_a_failed_one_flies_it_plain(
    game, face, pose
):
    begin(game)
    game.declare({"intent": "manoeuvre", "turn": 90, "distance": 3}, IDLE)
    game.next(GM, [face, 10])
    assert game.pose(game.hawk) == pose


def test_a_ship_stops_at_the_edge_of_the_map(game):
    game.do(GM, "token.move", id=game.hawk, x=10, y=2)
    begin(game)
    game.declare({"turn": -90, "distance": 4}, IDLE)
    game.next(GM, [20, 20])
    assert game.pose(game.hawk) == (10, 0.5, 0)


def test_a_pilot_tests_technique_with_their_skill_and_wounds(game):
    lia = game.character("Lia", ELOI, [skill("Stick", 3, use="piloting")], life=21)
    game.edit(game.hawk, pilot=lia)
    begin(game)
    assert (game.asked(ELOI), game.asked(ANNE)) == ([("declare", "Lia")], [])
    game.declare({}, {})
    game.next(GM, [14, 2])
    assert game.read(ELOI, 1) == [
        "Round 1: piloting",
        "Wasp: Success, margin ? | d20 2 | Score ?",
        "Hawk: Failure | d20 14 | Score 13",
    ]


def test_the_crew_takes_over_from_a_pilot_in_a_coma(game):
    game.edit(game.hawk, pilot=game.character("Lia", ELOI, life=0))
    begin(game)
    assert game.asked(ANNE) == [("declare", "Hawk")]


@pytest.mark.parametrize(("face", "done"), [(7, True), (8, False)])
def test_the_gm_rates_any_other_action_and_the_piloting_test_settles_it(game, face, done):
    begin(game)
    game.declare({"intent": "other", "deed": "Skim the ring"}, IDLE)
    assert (game.asked(), game.asked(ANNE)) == ([("rate", None)], [])
    assert preview_chance(game.preview_prompt(GM, difficulty="very_hard")) == Fraction(7, 20)
    game.answer(GM, [], difficulty="very_hard")
    game.next(GM, [face, 10])
    assert (game.read(SPECTATOR)[:2] == ["Hawk pulls it off", "Skim the ring"]) == done


def test_the_gm_sets_a_piloting_die_without_giving_a_hidden_ship_away(game):
    ghost = game.ship("Ghost", 30, 30, 0)
    game.do(GM, "token.update", id=ghost, hidden=True)
    begin(game, ghost)
    game.declare(IDLE, IDLE, {})
    game.next(GM, [5], overrides={f"die {ghost}": 20, f"die {game.hawk}": 1})
    assert game.cards(SPECTATOR)[-1]["lines"][0]["figures"][0]["overridden"]
    seen = repr(game.view(ANNE))
    assert "Ghost" not in seen
    assert ghost not in seen


def test_a_formula_that_cannot_be_rolled_stops_the_round_before_any_die(game):
    game.edit(game.wasp, armour="1d6 + @luck")
    begin(game)
    game.declare({}, {})
    with raises_refusal("sheet_key_unknown"):
        game.next(GM, [])


def test_a_wall_stops_a_ship_half_a_cell_before_it(game):
    hulk = game.ship("Hulk", 30, 30, 90, structure=0)
    game.do(GM, "wall.create", scene=game.map, x1=30.75, y1=20, x2=30.75, y2=40)
    begin(game, hulk)
    game.declare(IDLE, IDLE)
    game.next(GM, [5, 5])
    assert game.pose(hulk) == (30.25, 30, 90)


@pytest.mark.parametrize(("shown", "structure"), [(False, None), (True, 20)])
def test_the_set_up_can_show_every_ships_structure_to_all(shown, structure):
    game = StarWarsGame()
    ships = [game.ship("Kestrel", 5, 5, 90, ANNE), game.ship("Fang", 15, 5, 270)]
    game.fight("space", ships, show_structure=shown)
    game.next(faces=[])
    (seen,) = game.view(SPECTATOR)["encounters"].values()
    assert {side["team"]: side["value"] for side in seen["sides"]}["foes"] == structure


@pytest.mark.parametrize(("near_ground", "x"), [(False, 31), (True, 30)])
def test_a_disabled_ship_drifts_or_has_crashed_and_is_asked_nothing(game, near_ground, x):
    hulk = game.ship("Hulk", 30, 30, 90, structure=0)
    begin(game, hulk, near_ground=near_ground)
    game.declare(IDLE, IDLE)
    game.next(GM, [5, 5])
    assert (game.pose(hulk), game.note(hulk, SPECTATOR)) == ((x, 30, 90), "Disabled")


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        (18, 10, ("shoot", 0, 2)),
        (10, 4, ("shoot", -90, 1)),
        (4, 10, ("manoeuvre", -90, 0)),
        (40, 10, ("manoeuvre", 0, 4)),
    ],
)
def test_by_default_a_pilot_turns_to_the_nearest_enemy_and_shoots_if_it_may_bear(
    game, x, y, expected
):
    game.do(GM, "token.move", id=game.wasp, x=x, y=y)
    begin(game, game.ship("Far", 55, 35, 0))
    default = game.defaults(ANNE)
    assert (default["intent"], default["turn"], default["distance"]) == expected
    assert default["target"] == game.wasp


def test_by_default_a_ship_with_a_broadside_turns_its_wing_to_the_enemy(game):
    game.edit_item(game.hawk, "Laser", arc="wings")
    begin(game)
    assert (game.defaults(ANNE)["intent"], abs(game.defaults(ANNE)["turn"])) == ("shoot", 90)


def test_a_players_default_and_choices_ignore_a_hidden_ship(game):
    ghost = game.ship("Ghost", 10, 12, 0)
    game.do(GM, "token.update", id=ghost, hidden=True)
    begin(game, ghost)
    assert (game.defaults(ANNE)["target"], game.defaults(ANNE)["turn"]) == (game.wasp, 0)
    with raises_refusal("target_not_found"):
        game.answer(ANNE, [], target=ghost)


def test_a_gunner_declares_for_their_weapon_which_the_pilot_cannot_fire(game):
    turret = gun("Turret", arc="turret", gunner=game.character("Bo", ELOI))
    game.hawk = game.ship("Tub", 10, 12, 90, ANNE, [turret])
    begin(game)
    assert game.asked(ELOI) == [("aim", "Bo")]
    assert [option["value"] for option in game.form(ANNE)["intent"]["options"]] == [
        "manoeuvre",
        "other",
    ]
