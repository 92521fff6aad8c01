"""Tests changing a token's bars by typing an amount."""

import pytest

from tabard.referee.system_manifest import build_manifest
from tabard.systems import registry
from tabard.testing import ANNE, ELOI, GM, DeltaChecker, Game
from tests.support.systems.starwars import StarWarsGame
from tests.support.worlds.in_memory import raises_refusal


def bars(game, token):
    return [(bar["value"], bar["max"]) for bar in game.view(GM)["tokens"][token]["bars"]]


def type_in(game, token, text, seat=GM, index=0):
    game.do(seat, "bar.adjust", token=token, index=index, text=text)


def own_bar(game, value, most):
    return game.token(game.map, bars=[{"label": "HP", "value": value, "max": most}], owner=ANNE.id)


def sheet_bar(game, value, most):
    line = ("resource", "HP", {"value": value, "max": most})
    return game.place(game.actor("character", "Ada", ANNE, [line]))


def in_the_bar(game, token, text):
    type_in(game, token, text, ANNE)


def in_the_settings(game, token, text):
    (bar,) = game.view(ANNE)["tokens"][token]["bars"]
    game.do(ANNE, "token.update", id=token, bars=[bar | {"value": text}])


def on_the_sheet(game, token, text):
    game.edit_item(token, "HP", value=text)


WAYS = [
    (own_bar, in_the_bar),
    (own_bar, in_the_settings),
    (sheet_bar, in_the_bar),
    (sheet_bar, on_the_sheet),
]
TYPINGS = [
    (22, 24, "+20", 24),
    (22, 24, "+1", 23),
    (22, 24, "-3", 19),
    (22, 24, " − 3 ", 19),
    (-6, 24, "-6", -12),
    (22, 24, "=-3", -3),
    (22, 24, "= +5", 5),
    (22, 24, "12", 12),
    (22, 24, "30", 30),
    (30, 24, "+1", 30),
    (30, 24, "-1", 29),
    (0.1, 24, "+0,2", 0.3),
    (5, 0, "+1 000", 1005),
    (5, 24, "=-0", 0),
]


@pytest.mark.parametrize(("make", "enter"), WAYS)
def test_a_sign_changes_a_bar_up_to_its_maximum_and_anything_else_sets_it(make, enter):
    game = Game("generic")
    for value, most, text, result in TYPINGS:
        token = make(game, value, most)
        enter(game, token, text)
        assert (text, str(bars(game, token))) == (text, str([(float(result), float(most))]))


@pytest.mark.parametrize(("make", "enter"), WAYS)
def test_what_is_no_plain_number_or_could_be_read_two_ways_is_refused(make, enter):
    game = Game("generic")
    token = make(game, 22, 24)
    for text in "", "-", "22-3", "2 3", "--3", "1d6", "1e3", "nan", "-1,000", "٣", "9" * 41:
        with raises_refusal("bar_unreadable"):
            enter(game, token, text)
    with raises_refusal("argument_too_large"):
        enter(game, token, "9" * 40)


SHEETS = [
    ("etoiles", "character", "pv", {}, 12),
    ("etoiles", "unit", "strength", {}, 10),
    ("starwars", "character", "life", {"body_roll": 6}, 24),
    ("starwars", "character", "force_points", {"power_roll": 2}, 8),
    ("starwars", "ship", "structure", {}, 12),
    ("starwars", "ship", "shields_front", {}, 6),
    ("polaris", "device", "level", {"full_level": 9}, 9),
    ("systotem", "character", "spirit", {"spirit_max": 5}, 5),
]


@pytest.mark.parametrize(("system", "kind", "field", "values", "full"), SHEETS)
def test_a_bar_and_its_field_read_a_sign_alike_in_every_system(system, kind, field, values, full):
    game = Game(system)
    token = game.place(game.actor(kind, "Ada", **values))
    described = next(
        sheet for sheet in build_manifest(system, game.system).sheets if sheet.key == kind
    )
    label = next(found.label for found in described.fields if found.key == field and found.bar)
    index = [bar["word"] for bar in game.view(GM)["tokens"][token]["bars"]].index(label)
    game.edit(token, **{field: "-3"})
    type_in(game, token, "-1", index=index)
    assert bars(game, token)[index] == (full - 4, full)
    game.edit(token, **{field: "+20"})
    assert game.sheet(token)[field] == full
    with raises_refusal("argument_type", field=field, expected="integer"):
        type_in(game, token, "-0.5", index=index)


def test_only_the_fields_of_bars_are_marked_as_such():
    (sheet,) = build_manifest("generic", registry.find("generic")).sheets
    marked = [(item.key, field.key) for item in sheet.items for field in item.fields if field.bar]
    assert marked == [("resource", "value")]


def test_a_loss_stops_at_the_least_that_the_field_holds():
    game = StarWarsGame()
    token = game.place(game.character("Ada"))
    type_in(game, token, "-99", index=1)
    assert bars(game, token) == [(28, 28), (0, 20)]


def test_a_number_that_is_no_bar_takes_no_change():
    game = StarWarsGame()
    ada = game.character("Ada", body_adjustment=2)
    game.edit(ada, body_adjustment=-3)
    assert game.sheet(ada)["body"] == 4
    with raises_refusal("argument_type", field="body_adjustment"):
        game.edit(ada, body_adjustment="-3")


def test_in_a_bar_that_counts_damage_a_minus_wounds_and_a_plus_heals():
    game = Game("systotem")
    token = game.place(game.actor("character", "Wes", damage=5))
    damage = []
    for text in "-3", "+2", "+20", "4", "-22":
        type_in(game, token, text)
        damage.append(game.sheet(token)["damage"])
    assert (damage, game.conditions(token)) == ([8, 6, 0, 4, 26], ["dead"])
    game.edit(token, damage="+6")
    assert bars(game, token)[0] == (20, 25)


def test_destiny_has_no_ceiling():
    game = Game("empire")
    token = game.place(game.actor("character", "Ada"))
    type_in(game, token, "+4")
    assert bars(game, token) == [(46, 46)]


def test_two_changes_add_up_and_each_is_undone_alone():
    game = Game("generic")
    token, checker = sheet_bar(game, 22, 24), DeltaChecker(game)
    type_in(game, token, "-3", ANNE), type_in(game, token, "-3", GM)
    assert bars(game, token) == [(16, 24)]
    game.do(GM, "history.undo")
    assert bars(game, token) == [(19, 24)]
    checker.check()


def test_only_who_plays_a_token_types_in_its_bars_and_only_in_those_that_it_has():
    game = Game("generic")
    token = own_bar(game, 5, 9)
    with raises_refusal("not_owner"):
        type_in(game, token, "-1", ELOI)
    with raises_refusal("bar_not_found"):
        type_in(game, token, "-1", index=1)


def test_a_player_cannot_heal_a_sealed_sheet_by_its_bar(game):
    game.begin()
    with raises_refusal("sheet_sealed"):
        type_in(game, game.ada, "+1", ANNE)


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ({"max": 7}, (7, 7)),
        ({"max": 30}, (30, 30)),
        ({"max": 7, "value": 2}, (2, 7)),
        ({"max": 7, "value": "-2"}, (5, 7)),
    ],
)
def test_a_new_bar_starts_full(values, shown):
    game = Game("generic")
    ada = game.actor("character", "Ada")
    game.do(GM, "item.add", actor=ada, kind="resource", name="HP", values=values)
    tokens = game.place(ada), game.token(game.map, bars=[{"label": "HP"} | values])
    assert [bars(game, token) for token in tokens] == [[shown]] * 2


@pytest.mark.parametrize(("most", "shown"), [(7, (7, 7)), (9, (8, 9)), (20, (8, 20)), (0, (8, 0))])
def test_a_free_bar_stays_within_a_maximum_that_changes(most, shown):
    game = Game("generic")
    own, linked = own_bar(game, 8, 10), sheet_bar(game, 8, 10)
    game.do(GM, "token.update", id=own, bars=[{"label": "Life", "value": 8, "max": most}])
    game.edit_item(linked, "HP", max=most)
    assert [bars(game, own), bars(game, linked)] == [[shown]] * 2


def test_a_lower_maximum_takes_nothing_below_zero():
    game = StarWarsGame()
    token = game.place(game.character("Ada", force_points=1))
    game.edit(token, power_roll=2)
    assert bars(game, token)[1] == (0, 8)


def test_a_maximum_that_goes_down_and_up_again_heals_nothing():
    game = Game("etoiles")
    token = game.place(game.actor("character", "Ada", force=4, resistance=4, pv=2))
    ((_, most),) = bars(game, token)
    for force, life in (2, 0), (1, 0), (2, 0), (4, 2):
        game.edit(token, force=force)
        assert bars(game, token)[0][0] == life
    game.edit(token, force=1)
    game.edit(token, pv=int(bars(game, token)[0][1]))
    game.edit(token, force=4)
    assert bars(game, token) == [(most, most)]


def shields(game, ship):
    return [game.sheet(ship)[f"shields_{side}"] for side in ("front", "wings", "rear")]


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        ({"shields_max": 2}, [0, 0, 2]),
        ({"shields_max": 4}, [0, 1, 3]),
        ({"shields_max": 0}, [0, 0, 0]),
        ({"shields_max": 9}, [4, 2, 3]),
        ({"shields_front": 4}, [4, 0, 2]),
        ({"shields_rear": 5}, [0, 1, 5]),
        ({"shields_rear": 1}, [1, 2, 1]),
        ({"shields_rear": "+5"}, [1, 2, 3]),
        ({"shields_max": 8, "shields_rear": 6}, [0, 2, 6]),
    ],
)
def test_a_ships_shields_never_pass_their_whole(edit, left):
    game = StarWarsGame()
    ship = game.ship("Kite", 1.5, 1.5, 0, shields_max=6, shields_wings=2, shields_rear=3)
    assert shields(game, ship) == [1, 2, 3]
    game.edit(ship, **edit)
    assert shields(game, ship) == left


def test_more_shields_on_one_side_than_the_ship_has_are_refused():
    game = StarWarsGame()
    ship = game.ship("Kite", 1.5, 1.5, 0, shields_max=6)
    with raises_refusal("argument_too_large", field="shields_rear", limit=6):
        game.edit(ship, shields_rear=7)


def test_shields_stay_where_they_were_put():
    game = StarWarsGame()
    ship = game.ship("Kite", 1.5, 1.5, 0, ANNE, shields_max=6)
    game.fight("space", [ship, game.ship("Hawk", 50.5, 30.5, 0)])
    game.next()
    game.answer(ANNE, wings=1, rear=3)
    while game.encounter()["round"] == 1:
        ids = [prompt["id"] for prompt in game.prompts()]
        game.do(GM, "prompts.default", ids=ids) if ids else game.next()
    assert game.defaults(ANNE) == {"wings": 1, "rear": 3}
    game.answer(ANNE)
    assert shields(game, ship) == [2, 1, 3]


def test_a_ship_stored_with_a_debt_in_front_shares_out_only_what_it_has():
    game = StarWarsGame()
    ship = game.ship("Kite", 1.5, 1.5, 0, ANNE, shields_max=2)
    actors = game.state.records("actors")
    actor = actors[game.view(GM)["tokens"][ship]["actor"]]
    values = actor.values | {"shields_front": -4, "shields_rear": 6}
    stored = actors.insert(actor.id, actor.model_copy(update={"values": values}))
    game.state = game.state.with_collections({"actors": stored})
    game.fight("space", [ship, game.ship("Hawk", 50.5, 30.5, 0)])
    game.next()
    game.answer(ANNE)
    assert shields(game, ship) == [0, 0, 2]
