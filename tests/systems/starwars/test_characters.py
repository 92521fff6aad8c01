"""Tests the Star Wars character sheet, its creation and its advancement."""

import pytest

from tabard.testing import ANNE, GM, SPECTATOR
from tests.support.systems.starwars import CHARACTERISTICS, skill
from tests.support.worlds.in_memory import raises_refusal


def test_body_7_dexterity_8_and_perception_4_give_the_worked_example(game):
    sheet = game.sheet(game.character("Lia"))
    keys = ("life", "damage_bonus", "defence", "combat", "movement")
    assert [sheet[key] for key in keys] == [28, 2, 2, 6, 7]


def test_each_root_is_the_mean_of_its_characteristics_rounded_down(game):
    rolls = dict(zip(CHARACTERISTICS, (10, 7, 2, 9, 4, 3), strict=True))
    expected = {
        "combat": 6, "movement": 8, "science": 9, "stealth": 4, "senses": 2, "arts": 5,
        "technique": 7, "relations": 6, "force": 3, "force_points": 12,
    }  # fmt: skip
    assert expected.items() <= game.sheet(game.character("Lia", **rolls)).items()


@pytest.mark.parametrize(
    ("life", "state", "penalty", "conditions"),
    [
        (30, "Unhurt", 0, []),
        (22, "Unhurt", 0, []),
        (21, "Lightly wounded", -1, []),
        (15, "Lightly wounded", -1, []),
        (14, "Wounded", -3, []),
        (8, "Wounded", -3, []),
        (7, "Badly wounded", -5, []),
        (0, "In a coma", -5, ["coma"]),
        (-1, "Dead", -5, ["dead"]),
    ],
)
def test_each_quarter_of_28_life_lost_worsens_the_penalty(game, life, state, penalty, conditions):
    lia = game.place(game.character("Lia"))
    game.edit(lia, life=life)
    sheet = game.sheet(lia)
    assert (game.word(sheet["state"]), sheet["wound_penalty"]) == (state, penalty)
    assert game.view(SPECTATOR)["tokens"][lia]["conditions"] == conditions


def test_a_player_rolls_six_d10_once_then_types_adjustments(game):
    lia = game.do(ANNE, "actor.create", kind="character", name="Lia")["id"]
    game.take(ANNE, "create", lia, [7, 8, 4, 10, 1, 3])
    game.edit(
        lia, ANNE, species="Ursine", body_adjustment=2, mind_adjustment=1, charisma_adjustment=-2
    )
    sheet = game.sheet(lia, ANNE)
    assert [sheet[key] for key in CHARACTERISTICS] == [9, 8, 4, 11, 1, 3]
    assert (sheet["life"], sheet["force_points"]) == (36, 12)
    with raises_refusal("subject_unfit"):
        game.take(ANNE, "create", lia, [])
    with raises_refusal("gm_only"):
        game.edit(lia, ANNE, charisma_roll=0)


def test_creation_keeps_the_characteristics_that_the_gm_typed(game):
    lia = game.character("Lia", mind=0)
    game.take(GM, "create", lia, [9])
    assert [game.sheet(lia)[key] for key in CHARACTERISTICS] == [7, 8, 4, 9, 5, 5]


def test_the_five_degrees_cost_1_5_15_30_and_50_in_all_and_add_2_each(game):
    lia = game.character("Lia", ANNE, [skill("Blasters", 0)], personality_points=60)
    item, steps = game.item(lia, "Blasters")["id"], []
    for _ in range(5):
        game.take(ANNE, "train", lia, [], item=item)
        score = game.item(lia, "Blasters")["derived"]["score"]
        steps.append((60 - game.sheet(lia)["personality_points"], score))
    assert steps == [(1, 8), (5, 10), (15, 12), (30, 14), (50, 16)]
    assert game.read(ANNE)[1] == "Blasters: Expert (5) | Cost 20 | PP left 10"
    with raises_refusal("subject_unfit"):
        game.take(ANNE, "train", lia, [], item=item)


def test_a_player_gets_mastery_only_by_paying_for_it(game):
    lia = game.character("Lia", ANNE, [skill("Blasters", 1)], personality_points=3)
    item = game.item(lia, "Blasters")["id"]
    with raises_refusal("personality_short", cost=4, points=3):
        game.take(ANNE, "train", lia, [], item=item)
    with raises_refusal("gm_only"):
        game.do(ANNE, "item.update", actor=lia, id=item, values={"mastery": 2})
    with raises_refusal("gm_only"):
        game.edit(lia, ANNE, personality_points=4)


def test_the_gms_three_marks_add_up_to_the_points_earned(game):
    lia = game.character("Lia", ANNE, personality_points=2)
    marks = {"obstacles": 7, "mission": 4, "roleplay": 10}
    with raises_refusal("gm_only"):
        game.take(ANNE, "reward", lia, values=marks)
    with raises_refusal("argument_too_large"):
        game.take(GM, "reward", lia, values={"mission": 11})
    game.take(GM, "reward", lia, [], values=marks)
    assert game.sheet(lia)["personality_points"] == 23
    assert game.read(ANNE)[1] == "+21 PP | Obstacles 7 | Mission 4 | Role-play 10"


def test_a_skill_that_counts_as_piloting_is_under_technique(game):
    lia = game.character("Lia", items=[skill("Stick", 1, use="piloting", root="arts")])
    assert game.item(lia, "Stick")["derived"] == {"score": 10, "next_cost": 4}


def test_a_roll_in_the_chat_reads_characteristics_and_skills_by_name(game):
    lia = game.place(game.character("Lia", ANNE, [skill("Tir", 1)], body_adjustment=1))
    game.do(ANNE, "chat.send", [1], text="/r 1d4 + @corps + @tir", speaker=lia)
    (message,) = game.view(ANNE)["messages"].values()
    assert message["roll"]["total"] == 1 + 8 + 8


def test_the_tables_are_offered_as_the_book_lays_them_out(game):
    tables = {
        table.key: [" | ".join(map(game.word, row)) for row in table.plain()["rows"]]
        for table in game.system.tables
    }
    assert tables["difficulties"][0] == "Very hard | +5"
    assert tables["wounds"][3:5] == ["Badly wounded | Three quarters | −5", "In a coma | All | –"]
    assert tables["roots"][0] == "Combat | (Body + Dexterity + Perception) / 3"
    assert tables["mastery"][2] == "Professional (3) | +6 | 10 | 15"
    assert tables["ranges"][4] == "61–120 | −20 | −15 | −10 | −5 | −2"
    game.format_all_phrases([table.plain() for table in game.system.tables])
