"""Tests a mass battle's start, its tactics roll, its orders and its marches."""

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR, DeltaChecker
from tests.support.systems.etoiles import MassBattleGame
from tests.support.worlds.in_memory import raises_refusal


@pytest.fixture
def lines(war):
    """Guards and Éloi's Scouts, 20 cells from Ghouls and Golems."""
    war.guards, war.scouts = war.blue("Guards", 5.5, 5.5), war.blue("Scouts", 5.5, 9.5, ELOI)
    war.ghouls, war.golems = war.red("Ghouls", 25.5, 5.5), war.red("Golems", 25.5, 9.5)
    return war


def test_a_battle_waits_for_a_commanders_player_to_leave_the_enemys_team(lines):
    lines.do(GM, "actor.update", id=lines.zed, owner=ELOI.id, team="foes")
    lines.muster()
    with raises_refusal("turncoat", name="Zed"):
        lines.next(faces=[])
    lines.do(GM, "team.join", seat=ELOI.id, team="foes")
    lines.next(faces=[])
    assert lines.encounter()["round"] == 1


def test_a_battle_needs_two_commanders_of_different_teams_each_with_a_unit(war):
    war.blue("Guards", 5.5, 5.5)
    war.muster(second_commander=None)
    for second, code in [(None, "argument_missing"), (war.ada, "same_side"), (war.zed, "no_army")]:
        war.do(GM, "encounter.update", id=war.battle, values={"second_commander": second})
        assert war.word(war.encounter()["hint"]).startswith("Choose two commanders")
        with raises_refusal(code):
            war.next(faces=[])
    war.do(GM, "actor.delete", id=war.zed)
    with raises_refusal("actor_not_found"):
        war.next(faces=[])


@pytest.mark.parametrize(("shown", "enemy"), [(True, (10, 10)), (False, (None, None))])
def test_the_set_up_says_whether_all_see_each_units_strength(war, shown, enemy):
    war.blue("Guards", 5.5, 5.5, sharing="owner")
    ghouls = war.red("Ghouls", 25.5, 5.5, sharing="owner")
    war.begin(show_strength=shown)
    assert [side[:2] for side in war.sides(ANNE)] == [(10, 10), enemy]
    assert bool(war.view(SPECTATOR)["tokens"][ghouls]["bars"]) == shown


@pytest.mark.parametrize(
    ("faces", "winner", "first"),
    [([3, 3], "Players", "Zed"), ([1, 3], "Opponents", "Ada"), ([2, 3, 1, 2], "Opponents", "Ada")],
)
def test_the_side_that_loses_the_tactics_roll_orders_first(lines, faces, winner, first):
    lines.begin()
    lines.next(faces=faces)
    assert lines.read(SPECTATOR)[-1] == f"Initiative: {winner}"
    assert [prompt["name"] for prompt in lines.prompts()] == [first]


def test_the_gm_gives_the_initiative_to_the_other_side(lines):
    lines.begin()
    lines.tactics()
    assert lines.sides()[0] == (20, 20, "Commander: Ada", "Has the initiative")
    lines.rule("swap_initiative")
    assert lines.sides()[1] == (20, 20, "Commander: Zed", "Has the initiative")
    assert [prompt["name"] for prompt in lines.prompts()] == ["Ada"]


def test_a_side_whose_commander_is_gone_rolls_with_ct_one_and_the_gm_commits_for_it(lines):
    lines.begin()
    lines.next(faces=[1, 6])
    lines.do(GM, "actor.delete", id=lines.ada)
    assert (lines.prompts(ANNE), lines.asked()) == ([], ["Commit your orders"])
    lines.answer(GM), lines.answer(GM)
    lines.tactics()
    assert lines.read()[1] == "Players: 7 | Roll 6 | CT 1"


def test_a_side_orders_only_in_its_own_window(lines):
    lines.begin()
    with raises_refusal("wrong_phase"):
        lines.take(ANNE, "order_hold", lines.guards, [])
    lines.tactics()
    with raises_refusal("orders_not_yet"):
        lines.take(ANNE, "order_hold", lines.guards, [])
    lines.answer(GM)
    with raises_refusal("orders_committed"):
        lines.take(GM, "order_hold", lines.ghouls, [])


def test_a_commander_orders_every_unit_and_a_player_their_own(lines):
    lines.begin()
    lines.next(faces=[1, 6])
    lines.take(ANNE, "order_attack", [lines.guards, lines.scouts], target=lines.ghouls)
    lines.take(ELOI, "order_hold", lines.scouts)
    assert lines.notes(ELOI) == {"Guards": "Attacks Ghouls", "Scouts": "Holds"}
    for seat, unit in (ELOI, lines.guards), (ANNE, lines.ghouls):
        with raises_refusal("not_owner"):
            lines.take(seat, "order_hold", unit, [])
    with raises_refusal("target_unfit"):
        lines.take(ANNE, "order_attack", lines.guards, [], target=lines.scouts)
    assert lines.prompts(ELOI) == []


def test_a_unit_that_joins_later_is_under_its_commander(lines):
    lines.begin()
    lines.next(faces=[1, 6])
    late = lines.blue("Reserves", 1.5, 1.5, sharing="owner")
    lines.do(GM, "encounter.join", id=lines.battle, tokens=[late])
    lines.take(ANNE, "order_hold", late)
    assert lines.sides(SPECTATOR)[0][:2] == (30, 30)


def test_players_cannot_drag_their_units(lines):
    lines.begin()
    with raises_refusal("token_held"):
        lines.do(ELOI, "token.move", id=lines.scouts, x=9.5, y=9.5)


def test_drafts_reach_neither_the_other_side_nor_spectators_until_committed(war):
    war.do(GM, "team.join", seat=ELOI.id, team="foes")
    war.do(GM, "actor.update", id=war.zed, owner=ELOI.id)
    guards, scouts = war.blue("Guards", 5.5, 5.5), war.blue("Scouts", 5.5, 9.5)
    ghouls = war.red("Ghouls", 25.5, 5.5)
    war.begin()
    war.next(faces=[1, 6])
    watching = DeltaChecker(war)
    war.take(ANNE, "order_attack", guards, target=ghouls)
    war.take(ANNE, "order_move", scouts, at={"x": 8.5, "y": 9.5})
    sent = watching.check()
    assert sent[ELOI] == sent[SPECTATOR] == []
    assert war.marks(ANNE) == war.marks() == [("arrow", "Guards", True), ("route", "Scouts", True)]

    war.answer(ANNE)
    watching.check()
    committed = [("arrow", "Guards", False), ("route", "Scouts", False)]
    assert war.marks(ELOI) == war.marks(SPECTATOR) == committed
    assert war.read(SPECTATOR) == ["Orders: Players", "1 attacking, 1 moving, 0 holding"]
    war.take(ELOI, "order_attack", ghouls, target=scouts)
    sent = watching.check()
    assert sent[ANNE] == sent[SPECTATOR] == []


def test_by_default_a_players_units_hold_and_an_npcs_attack_the_nearest(lines):
    lines.settings(npcs_answer=True)
    lines.begin()
    lines.tactics()
    assert lines.notes(ANNE) == {"Ghouls": "Attacks Guards", "Golems": "Attacks Scouts"}
    lines.answer(ANNE)
    assert [lines.at(unit) for unit in (lines.guards, lines.ghouls)] == [(5.5, 5.5), (21.5, 5.5)]
    assert lines.moment == (2, "tactics")


def test_no_order_of_a_players_picks_counts_or_goes_round_a_hidden_unit(lines):
    lurkers = lines.red("Lurkers", 9.5, 5.5, sharing="owner")
    lines.do(GM, "token.update", id=lurkers, hidden=True)
    lines.begin()
    lines.tactics()
    lines.answer(GM, others="hold")
    assert lines.read(ANNE)[1] == "0 attacking, 0 moving, 2 holding"
    with raises_refusal("target_not_found"):
        lines.take(ANNE, "order_attack", lines.guards, [], target=lurkers)
    lines.answer(ANNE, others="attack")
    assert (lines.at(lines.guards), lines.moment) == ((9.5, 5.5), (2, "tactics"))
    assert (lines.sides(ANNE)[1][0], lines.sides()[1][0]) == (20, 30)
    assert all(secret not in str(lines.view(ANNE)) for secret in ("Lurkers", lurkers))


@pytest.mark.parametrize(
    ("start", "reach", "end", "engaged"),
    [(9.5, 1, 13.5, False), (10.5, 1, 14.5, True), (9.5, 4, 11.5, True), (13.5, 4, 13.5, True)],
)
def test_an_attacker_advances_up_to_its_move_and_stops_within_reach(
    war, start, reach, end, engaged
):
    guards, ghouls = war.blue("Guards", start, 5.5, reach=reach), war.red("Ghouls", 15.5, 5.5)
    war.begin()
    war.orders({guards: ghouls})
    assert (war.at(guards), war.moment == (1, "troops")) == ((end, 5.5), engaged)


def test_a_unit_stops_at_a_wall(war):
    guards = war.blue("Guards", 10.5, 5.5)
    war.red("Ghouls", 30.5, 5.5)
    war.do(GM, "wall.create", scene=war.map, x1=9, y1=-1, x2=9, y2=40)
    war.begin()
    war.orders({}, {guards: (2.5, 5.5)})
    assert war.at(guards) == (9.5, 5.5)


def test_the_side_with_the_initiative_moves_last_and_so_can_slip_away(war):
    guards, ghouls = war.blue("Guards", 10.5, 5.5), war.red("Ghouls", 14.5, 5.5)
    war.begin()
    war.orders({ghouls: guards}, {guards: (8.5, 5.5)})
    assert (war.at(ghouls), war.at(guards), war.moment) == ((11.5, 5.5), (8.5, 5.5), (2, "tactics"))


def test_many_attackers_surround_their_target_on_cells_of_their_own(war):
    guards = [war.blue(f"Guards {n}", 12.5, 3.5 + n) for n in range(5)]
    ghouls = war.red("Ghouls", 15.5, 5.5)
    war.begin()
    war.orders(dict.fromkeys(guards, ghouls))
    assert len({war.at(unit) for unit in war.units}) == 6
    assert [mark[0] for mark in war.marks()].count("clash") == 5


def test_a_large_unit_is_reached_at_its_edge(war):
    guards, golems = war.blue("Guards", 10.5, 5.5), war.red("Golems", 15, 6)
    war.do(GM, "token.update", id=golems, size=2)
    war.begin()
    war.orders({guards: golems})
    assert (war.at(guards), war.moment) == ((13.5, 5.5), (1, "troops"))


def test_a_formation_keeps_its_shape_and_its_front_makes_room(war):
    column = [war.blue(f"Guards {n}", 5.5 + n, 5.5) for n in range(3)]
    war.red("Ghouls", 25.5, 5.5)
    war.begin()
    war.next(faces=[1, 6])
    war.take(ANNE, "order_move", column, at={"x": 7.4, "y": 5.6})
    war.answer(ANNE), war.answer(GM)
    assert [war.at(unit) for unit in column] == [(6.5, 5.5), (7.5, 5.5), (8.5, 5.5)]


def test_a_unit_stays_on_the_map(war):
    guards = war.blue("Guards", 2.5, 1.5)
    war.red("Ghouls", 25.5, 5.5)
    war.begin()
    war.orders(moves={guards: (-500, -500)})
    assert war.at(guards) == (0.5, 0.5)


def test_a_leaders_token_keeps_beside_the_unit(war):
    lia = war.character("Lia", ELOI, 4.5, 5.5)
    guards = war.blue("Guards", 5.5, 5.5, leader=war.actor_of(lia))
    war.red("Ghouls", 25.5, 5.5)
    war.begin()
    war.orders(moves={guards: (20.5, 5.5)})
    assert (war.at(lia), war.at(guards)) == ((8.5, 5.5), (9.5, 5.5))


def test_a_battle_does_not_begin_with_units_that_share_one_strength():
    war = MassBattleGame()
    war.blue("Guards", 1.5, 1.5)
    war.units.append(war.place(war.actor_of(war.red("Ghouls", 9.5, 1.5)), 9.5, 3.5))
    with raises_refusal("shared_sheet", name="Ghouls"):
        war.begin()
