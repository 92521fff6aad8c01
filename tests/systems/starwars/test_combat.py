"""Tests Star Wars personal combat: attacks, defences, powers and phases."""

from fractions import Fraction

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR, preview_chance, preview_figures
from tests.support.systems.starwars import StarWarsGame, skill
from tests.support.worlds.in_memory import raises_refusal

KIT = [
    skill("Blasters", 2),
    ("weapon", "Blaster", {"damage": "2d6"}),
    ("weapon", "Knife", {"kind": "melee", "damage": "1d4"}),
    ("power", "Push", {"cost": 12, "effect": "Hurls someone back."}),
]


@pytest.fixture
def game(game):
    """A cell is a metre. Anne's Lia is 10 m from Éloi's Bo and touches the GM's Thug."""
    game.do(GM, "scene.update", id=game.map, distance=1, width=200)
    game.lia = game.place(game.character("Lia", ANNE, KIT), 0.5, 0.5)
    game.bo = game.place(game.character("Bo", ELOI), 10.5, 0.5)
    game.thug = game.place(game.character("Thug", items=KIT), 1.5, 1.5)
    game.edit_item(game.lia, "Blaster", skill=game.item(game.lia, "Blasters")["id"])
    return game


def begin(game, phases_gone=0):
    game.fight("combat", [game.lia, game.bo, game.thug])
    for _ in range(1 + phases_gone):
        game.next()


def use_power(game, faces):
    game.take(ANNE, "use_power", game.lia, faces, item=game.item(game.lia, "Push")["id"])


def aim(game, seat, target):
    item = game.item(game.lia, "Blaster")["id"]
    return game.preview(seat, "attack", game.lia, item=item, target=target)


@pytest.mark.parametrize(("accomplished", "difficulty"), [(False, 6), (True, 3)])
def test_the_worked_shot_hits_by_3_and_is_dodged_at_6_or_3_by_a_jedi(
    game, accomplished, difficulty
):
    game.edit(game.bo, accomplished=accomplished)
    game.attack(ANNE, game.lia, "Blaster", game.bo, [3, 4, 5])
    assert game.read(ANNE) == [
        "Lia attacks Bo",
        "Blaster | Metres 10",
        "Success, margin 3 | d20 3 | Defence 2 | Score 8",
        "Score | Combat 6 | Mastery 4 | Range -2",
    ]
    for reaction in ("dodge", "parry"):
        assert (
            preview_figures(game.preview_prompt(ELOI, reaction=reaction))["difficulty"]
            == difficulty
        )


@pytest.mark.parametrize(
    ("distances", "row"),
    [
        ((0, 5), (-2, 0, 2, 5, 10)),
        ((5.01, 15), (-5, -2, 0, 2, 5)),
        ((16, 30), (-10, -5, -2, 0, 2)),
        ((31, 60), (-15, -10, -5, -2, 0)),
        ((61, 120), (-20, -15, -10, -5, -2)),
    ],
)
def test_range_is_read_by_metres_rounded_up_and_perception(game, distances, row):
    shot = {"item": game.item(game.lia, "Blaster")["id"], "target": game.bo}
    lia, columns = game.view(GM)["tokens"][game.lia]["actor"], (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4)
    for metres in distances:
        game.do(GM, "token.move", id=game.bo, x=0.5 + metres, y=0.5)
        for perception, column in enumerate(columns, 1):
            game.do(GM, "actor.update", id=lia, values={"perception_adjustment": perception - 4})
            assert (
                preview_figures(game.preview(GM, "attack", game.lia, **shot))["range"]
                == row[column]
            )


def test_range_follows_the_scenes_scale(game):
    game.do(GM, "scene.update", id=game.map, distance=5, unit="ft")
    assert preview_figures(aim(game, ANNE, game.bo))["metres"] == 16


def test_there_is_no_shot_past_120_metres_unless_the_gm_sets_the_distance(game):
    game.do(GM, "token.move", id=game.bo, x=120.6, y=0.5)
    with raises_refusal("out_of_range", metres=121):
        game.attack(ANNE, game.lia, "Blaster", game.bo, [])
    game.attack(GM, game.lia, "Blaster", game.bo, [19], overrides={"metres": 120})


def test_an_attacks_odds_are_the_share_of_faces_that_hit(game):
    shown, before, hits = preview_chance(aim(game, ANNE, game.bo)), game.state, 0
    for face in range(1, 21):
        game.attack(GM, game.lia, "Blaster", game.bo, overrides={"die": face})
        hits += len(game.state.records("prompts"))
        game.state = before
    assert shown == Fraction(hits, 20) == Fraction(6, 20)


def test_a_secret_defence_hides_the_attacks_odds_and_a_secret_margin_the_dodges(game):
    preview = aim(game, ANNE, game.thug)
    assert (preview["chance"], preview["veiled"], preview_figures(preview)["defence"]) == (
        None,
        True,
        None,
    )
    game.attack(GM, game.thug, "Knife", game.lia, [2, 1])
    assert game.word(game.prompts(ANNE)[0]["text"]) == "Thug hits Lia, margin ? (Knife)."
    assert game.preview_prompt(ANNE)["veiled"]


def test_a_miss_asks_nothing_and_rolls_no_damage(game):
    game.attack(ANNE, game.lia, "Blaster", game.bo, [7])
    assert game.prompts() == []
    assert game.cards()[-1]["marks"][0]["kind"] == "miss"


@pytest.mark.parametrize(
    ("reaction", "faces", "life"),
    [
        ("dodge", [5], 28),
        ("dodge", [6], 19),
        ("parry", [4], 28),
        ("parry", [5], 19),
        ("endure", [], 19),
    ],
)
def test_one_dodge_under_movement_or_one_parry_under_combat_cancels_the_hit(
    game, reaction, faces, life
):
    game.attack(ANNE, game.lia, "Blaster", game.bo, [5, 4, 5])
    game.answer(ELOI, faces, reaction=reaction)
    assert (game.sheet(game.bo)["life"], game.prompts()) == (life, [])


def test_the_better_of_dodge_and_parry_is_the_default_with_its_skill(game):
    kit = [skill("Staff", 2, use="parry")]
    monk = game.place(game.character("Monk", ELOI, kit), 3.5, 0.5)
    game.attack(ANNE, game.lia, "Blaster", monk, [7, 1, 1])
    assert game.defaults(ELOI) == {"reaction": "parry"}
    assert preview_chance(game.preview_prompt(ELOI)) == Fraction(8, 20)


def test_melee_adds_the_damage_bonus_and_does_not_double_the_margin(game):
    game.attack(ANNE, game.lia, "Knife", game.thug, [2, 3])
    assert preview_figures(game.preview_prompt(GM))["difficulty"] == 2
    game.answer(GM, [6])
    assert game.read()[-2:] == ["Loses 5 life | Damage 3 | Body 2 | Armour 0", "Unhurt | Life 23"]
    assert game.read(SPECTATOR)[-1] == "Loses ? life | Damage ? | Body ? | Armour ?"


def test_bare_hands_deal_the_damage_bonus_alone(game):
    game.take(ANNE, "punch", game.lia, [2], target=game.thug)
    game.answer(GM, [], reaction="endure")
    assert game.sheet(game.thug)["life"] == 26


def test_melee_needs_a_target_within_the_worlds_reach(game):
    game.do(GM, "token.move", id=game.thug, x=2.5, y=0.5)
    with raises_refusal("out_of_reach"):
        game.attack(ANNE, game.lia, "Knife", game.thug, [])
    game.settings(melee_reach=2)
    game.attack(ANNE, game.lia, "Knife", game.thug, [19])


@pytest.mark.parametrize(("damage", "life"), [([4, 5], 22), ([1, 1], 28)])
def test_worn_armour_comes_off_the_damage_and_never_heals(game, damage, life):
    kit = [("armour", "Vest", {"protection": 3}), ("armour", "Spare", {"worn": False})]
    guard = game.place(game.character("Guard", items=kit), 4.5, 0.5)
    game.attack(ANNE, game.lia, "Blaster", guard, [2, *damage])
    game.answer(GM, [], reaction="endure")
    assert game.sheet(guard)["life"] == life


def test_someone_felled_by_one_hit_cannot_dodge_the_next_nor_be_attacked_again(game):
    game.edit(game.bo, life=2)
    for _ in range(2):
        game.attack(ANNE, game.lia, "Blaster", game.bo, [3, 1, 1])
    game.answer(ELOI, [20])
    assert game.read(SPECTATOR)[-1] == "In a coma | Life ?"
    game.answer(ELOI, [], reaction="dodge")
    assert game.sheet(game.bo)["life"] == -2
    with raises_refusal("target_out"):
        game.attack(ANNE, game.lia, "Blaster", game.bo, [])


@pytest.mark.parametrize(("face", "works"), [(5, True), (6, False)])
def test_a_power_costs_its_points_whether_or_not_its_force_test_succeeds(game, face, works):
    use_power(game, [face])
    assert ("Hurls someone back." in game.read(SPECTATOR)) == works
    with raises_refusal("force_short", cost=12, points=8):
        use_power(game, [])


def test_a_power_may_need_no_test(game):
    game.edit_item(game.lia, "Push", tested=False)
    use_power(game, [])
    assert game.read(ANNE)[1:] == ["Hurls someone back.", "Force points | Cost 12 | Left 8"]


def test_each_action_is_taken_in_its_own_phase_alone_and_once_a_round(game):
    game.edit_item(game.lia, "Push", cost=1)
    actions = {
        "powers": lambda faces: use_power(game, faces),
        "projectiles": lambda faces: game.attack(ANNE, game.lia, "Blaster", game.thug, faces),
        "melee": lambda faces: game.attack(ANNE, game.lia, "Knife", game.thug, faces),
    }
    begin(game)
    for phase in ("powers", "projectiles", "melee", "movement") * 2:
        assert game.record.phase == phase
        for own, act in actions.items():
            if own == phase:
                act([20])
            with raises_refusal("already_acted" if own == phase else "wrong_phase"):
                act([])
        game.next()


def test_bare_hands_and_a_blade_share_the_melee_action(game):
    begin(game, 2)
    game.take(ANNE, "punch", game.lia, [20], target=game.thug)
    assert game.note(game.lia, SPECTATOR) == "Has acted"
    with raises_refusal("already_acted"):
        game.attack(ANNE, game.lia, "Knife", game.thug, [])


def test_players_move_by_hand_only_in_the_movement_phase(game):
    begin(game)
    for _ in range(3):
        with raises_refusal("token_held"):
            game.do(ANNE, "token.move", id=game.lia, x=3.5, y=3.5)
        game.next()
    game.do(ANNE, "token.move", id=game.lia, x=3.5, y=3.5)


def test_a_phase_waits_for_the_dodge(game):
    begin(game, 1)
    game.attack(ANNE, game.lia, "Blaster", game.thug, [2, 1, 1])
    with raises_refusal("prompts_open"):
        game.next()


def test_the_combat_ends_when_one_side_is_left_with_a_chart_of_life(game):
    begin(game, 1)
    game.attack(GM, game.lia, "Blaster", game.thug, [2], overrides={"damage": 28})
    game.answer(GM, [20])
    ended = game.encounter()
    assert game.word(ended["outcome"]) == "Victory: Players"
    assert [series["points"] for series in ended["chart"]["series"]] == [[56, 56], [28, 0]]


def test_a_fight_within_one_team_lasts_until_one_is_left(game):
    game.fight("combat", [game.lia, game.bo])
    game.next()
    assert not game.record.ended
    game.edit(game.bo, life=0)
    assert game.word(game.encounter()["outcome"]) == "Only Lia is left standing."


def test_nobody_fights_alone(game):
    game.fight("combat", [game.lia])
    with raises_refusal("alone"):
        game.next()


def test_those_who_can_still_act_in_the_phase_are_called_on():
    galaxy = StarWarsGame()
    blaster = [("weapon", "Blaster", {"kind": "ranged"})]
    lia = galaxy.place(galaxy.character("Lia", ANNE, blaster))
    thug = galaxy.place(galaxy.character("Thug"), 5.5)
    galaxy.fight("combat", [lia, thug])

    def called():
        return {
            combatant["token"]
            for combatant in galaxy.view(ANNE)["combatants"].values()
            if combatant["current"]
        }

    galaxy.next()
    assert called() == set()
    galaxy.next()
    assert called() == {lia}
    galaxy.attack(ANNE, lia, "Blaster", thug, [20])
    assert called() == set()
    galaxy.next()
    assert called() == {lia, thug}
