"""Tests Polaris's skill tests, oppositions, team work and shapeshifting."""

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR
from tests.support.systems.polaris import brute_force_chance, margin, modifier, skill, weapon
from tests.support.worlds.in_memory import raises_refusal


def test_an_attributes_critical_adds_half_of_it_and_the_difficulty_comes_off_the_level(game):
    kyle = game.hero(will=15, head_wound="light")
    game.take(ANNE, "test", kyle, [11], values={"attribute": "will", "difficulty": 3})
    assert game.read(ANNE) == [
        "Kyle tests Will",
        "success, margin 18 | d20 11 | Level 11 | Modifier 6",
        "Level | Will 15 | Wounds -1 | Difficulty -3",
        "Critical success | On a critical 7",
    ]


def test_reaction_is_the_mean_of_adaptation_and_perception_rounded_down(game):
    assert game.sheet(game.hero(adaptation=13, perception=10))["reaction"] == 11


@pytest.mark.parametrize("level", [0, 7, 19, 20, 26])
def test_the_odds_of_a_skill_are_those_of_counting_faces(game, level):
    kyle = game.hero(skill("general", level))
    item = game.item(kyle, "General")["id"]
    assert game.chance("skill_test", kyle, item=item) == brute_force_chance(
        lambda face: margin(face, level)
    )


def test_the_gm_sets_a_die_and_the_card_says_so(game):
    kyle = game.hero()
    game.take(GM, "test", kyle, [], overrides={"die": 20, "second_die": 2, "base": 14})
    assert game.read(ANNE)[1] == "failure, margin 8 | d20 20 | Level 14 | Modifier -3"
    assert game.read(ANNE)[-1].startswith("Set by the GM: | Perception 14")
    with raises_refusal("argument_too_large"):
        game.take(GM, "test", kyle, [], overrides={"die": 21})


def test_an_npcs_test_shows_players_neither_die_nor_margin_nor_a_critical(game):
    game.take(GM, "test", game.guard(perception=13), [13])
    for seat in (ANNE, SPECTATOR):
        assert game.read(seat)[1:] == ["success, margin ? | d20 ? | Level ? | Modifier ?"]


@pytest.mark.parametrize(
    ("mine", "theirs", "outcome"),
    [
        (9, 4, "Kyle wins by 5 | Modifier 2"),
        (4, 9, "Guard wins by 5 | Modifier 2"),
        (7, 11, "Kyle wins by 7 | Modifier 3"),
        (19, 3, "Guard wins by 3 | Modifier 1"),
        (6, 6, "Nobody wins"),
        (11, 19, "Nobody wins"),
    ],
)
def test_an_opposed_test_goes_to_a_lone_success_or_to_the_higher(game, mine, theirs, outcome):
    game.take(ANNE, "oppose", game.hero(), [mine], target=game.guard())
    game.answer(GM, [theirs])
    assert game.read()[-1] == outcome


def test_a_rival_is_offered_the_same_skill_and_the_odds_of_beating_the_margin(game):
    kyle, guard = game.hero(skill("melee", 14)), game.guard(skill("melee", 8, 4))
    values = {"skill": game.item(kyle, "Melee")["id"]}
    game.take(ANNE, "oppose", kyle, [9], target=guard, values=values)
    shown = game.query(GM, "prompt.preview", id=game.prompts()[0]["id"])
    assert shown["chance"] == brute_force_chance(lambda face: margin(face, 8, 4) > 9) == [1, 20]


def test_an_extended_opposition_wears_both_attributes_for_the_contest_only(game):
    kyle, guard = game.hero(strength=12), game.guard(strength=8)
    game.fight("contest", [kyle, guard])
    game.next(faces=[])
    game.next(faces=[11, 5])
    assert game.meters() == {"Strength (Kyle)": 10, "Strength (Guard)": 4}
    assert game.meters(ANNE) == {"Strength (Kyle)": 10, "Strength (Guard)": None}
    # A 5 now fails for the guard, and Kyle's 10 is a critical: margin 15.
    game.next(faces=[10, 5])
    assert game.meters() == {"Strength (Kyle)": 10, "Strength (Guard)": 0}
    assert game.outcome() == "Kyle prevails"
    assert game.sheet(guard)["strength"] == 8


def test_an_extended_opposition_is_between_two(game):
    game.fight("contest", [game.hero(), game.guard(), game.guard(name="Other")])
    with raises_refusal("two_rivals"):
        game.next(faces=[])


def test_a_defender_who_wins_a_reaction_duel_has_the_net_modifier_on_one_attack(game):
    kyle = game.hero(skill("shooting", 10), weapon("Gun", "1"), adaptation=14, perception=14)
    guard = game.guard()
    odds = brute_force_chance(lambda a, b: margin(a, 14, 7) > margin(b, 10, 5), dice=2)
    assert game.chance("react", kyle, target=guard) == odds
    assert game.preview(ANNE, "react", kyle, target=guard)["chance"] is None
    game.take(ANNE, "react", kyle, [13, 4], target=guard)
    game.take(ANNE, "test", kyle, [1])
    assert game.sheet(kyle)["edge"] == 3
    game.use(ANNE, "attack", kyle, "Gun", [14], target=guard)
    assert game.read()[2] == "Level | Shooting 10 | Edge 3"
    assert game.sheet(kyle)["edge"] == 0


def test_the_edge_also_serves_to_hide_and_a_loser_gets_none(game):
    kyle, guard = game.hero(skill("stealth", 9), edge=2), game.guard()
    assert game.chance("skill_test", kyle, item=game.item(kyle, "Stealth")["id"]) == [11, 20]
    game.take(ANNE, "react", kyle, [2, 9], target=guard)
    assert (game.sheet(kyle)["edge"], game.sheet(guard)["edge"]) == (0, 0)


def test_helpers_add_their_modifier_not_their_margin_once_each_to_one_test(game):
    kyle, mara, other = game.hero(), game.hero(name="Mara", owner=ELOI), game.guard()
    game.take(ELOI, "help", mara, [9], target=kyle)
    game.take(GM, "help", other, [19], target=kyle)
    with raises_refusal("already_helping"):
        game.take(ELOI, "help", mara, [], target=kyle)
    game.take(ANNE, "test", kyle, [12])
    assert game.read()[1:] == [
        "success, margin 12 | d20 12 | Level 13 | Modifier 4",
        "Level | Perception 10 | Help 3",
    ]
    game.take(ELOI, "help", mara, [3], target=kyle)
    assert game.sheet(kyle)["help"] == 1


@pytest.mark.parametrize(("will", "level"), [(9, 9), (15, 12)])
def test_emotions_are_altered_against_the_modifier_of_a_will_test_and_a_shield(game, will, level):
    kyle, guard = game.hero(skill("emotions", 14)), game.guard(mental_shield=2)
    game.take(ANNE, "sway", kyle, [will, 10], target=guard)
    assert f"| Level {level} |" in game.read()[2]
    assert game.read(ANNE)[-1].endswith("altered" if level == 12 else "unmoved")


def test_the_odds_of_altering_emotions_count_both_dice(game):
    kyle, guard = game.hero(skill("emotions", 14)), game.guard(mental_shield=2)
    odds = brute_force_chance(lambda a, b: margin(b, 12 - modifier(margin(a, 10, 5))), dice=2)
    assert game.chance("sway", kyle, target=guard) == odds
    assert "sway" not in game.offered(GM, guard, kyle)


@pytest.fixture
def spy(game):
    spy = game.guard(skill("shapeshifting", 13), skill("disguise", 10), name="Spy")
    game.take(GM, "shapeshift", spy, [8, 5], values={"disguise": True})
    return spy


def test_a_shape_lasts_the_modifier_in_hours_by_the_games_clock(game, spy):
    game.wait(179)
    assert game.word(game.sheet(spy)["state"]) == "Unhurt, in another shape for 1 minute"
    game.wait(1)
    assert game.read() == ["Spy", "The borrowed shape is gone"]
    assert game.cards(ANNE) == []


def test_a_shape_is_spotted_against_half_the_skill_and_both_modifiers(game, spy):
    kyle = game.hero(perception=15)
    # 15 - (6 + 3 + 2) + 1
    asked = {"target": spy, "values": {"oddness": 1}}
    assert game.chance("spot", kyle, **asked) == brute_force_chance(lambda face: margin(face, 5))
    assert "spot" not in game.offered(ANNE, kyle, spy)
    game.take(GM, "spot", kyle, [6], **asked)
    assert game.cards(ANNE) == []
    game.take(GM, "spot", kyle, [4], **asked)
    assert game.read(ANNE) == ["Kyle studies Spy", "Spy is not who they seem"]


def test_a_shape_can_be_dropped_and_a_modifier_of_0_gives_none(game, spy):
    assert game.chance("shapeshift", spy) == brute_force_chance(
        lambda face: modifier(margin(face, 13))
    )
    game.take(GM, "unshift", spy, [])
    assert "unshift" not in game.offered(GM, spy)
    game.take(GM, "shapeshift", spy, [2], values={"disguise": True})
    assert (game.read()[-1], game.sheet(spy)["shape_minutes"]) == ("The shape does not hold", 0)


def test_help_goes_to_the_change_of_shape_and_not_again_to_the_disguise(game):
    spy = game.guard(skill("shapeshifting", 13), skill("disguise", 10), help=3)
    shown = game.figures("shapeshift", spy, values={"disguise": True})
    assert (shown["help"], shown["disguise_level"]) == (3, 10)


def test_helping_someone_else_in_between_does_not_let_one_help_twice(game):
    kyle, mara, other = game.hero(), game.hero(name="Mara", owner=ELOI), game.guard()
    for leader in (kyle, other):
        game.take(ELOI, "help", mara, [9], target=leader)
    with raises_refusal("already_helping", name="Kyle"):
        game.take(ELOI, "help", mara, [], target=kyle)
    game.take(ANNE, "test", kyle, [1])
    game.take(ELOI, "help", mara, [9], target=kyle)
    with raises_refusal("already_helping", name="Guard"):
        game.take(ELOI, "help", mara, [], target=other)


def test_an_npcs_critical_failure_reads_as_any_failure(game):
    game.take(GM, "test", game.guard(), [20, 1])
    assert game.read()[-1] == "Critical failure | Added to a 20 1"
    assert game.read(ANNE)[1:] == ["failure, margin ? | d20 ? | Level ? | Modifier ?"]


def test_opposing_an_npc_does_not_tell_whether_it_has_the_skill(game):
    game.settings(npcs_answer=True)
    shifting, read = skill("shapeshifting", 10), []
    kyle = game.hero(shifting)
    values = {"skill": game.item(kyle, "Shapeshifting")["id"]}
    for guard in (game.guard(shifting), game.guard()):
        game.take(ANNE, "oppose", kyle, [9, 4], target=guard, values=values)
        read.append((game.read(ANNE), game.read(GM)[1]))
    assert read[0][0] == read[1][0]
    assert [tested for _, tested in read] == ["Shapeshifting", "Strength"]


def test_a_rival_who_is_struck_down_before_answering_takes_no_test(game):
    guard = game.guard()
    game.take(ANNE, "oppose", game.hero(), [9], target=guard)
    game.edit(guard, head_wound="mortal")
    game.answer(GM, [])
    assert game.read() == ["Guard is in no state to resist", "Kyle wins by 9 | Modifier 3"]


def test_the_gm_cannot_set_a_mastery_that_would_make_a_margin_negative(game):
    with raises_refusal("argument_too_small", field="overrides.mastery"):
        game.take(GM, "test", game.hero(), [], overrides={"mastery": -1})
