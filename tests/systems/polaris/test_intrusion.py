"""Tests Polaris's intrusions, in which a hacker faces a computer's security."""

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR
from tests.support.systems.polaris import brute_force_chance, margin, program, skill
from tests.support.worlds.in_memory import raises_refusal

HACKING = skill("hacking", 12, 3)


def core(game, security=12, alarm=8):
    programs = [program(*spec) for spec in (("security", security), ("alarm", alarm)) if spec[1]]
    return game.someone("computer", "Core", *programs, x=5.5, generation=6)


def begin(game, *programs, shown=True, **levels):
    """The security is 12 + 6 / 2, unless told otherwise."""
    kyle, computer = game.hero(HACKING, *programs), core(game, **levels)
    game.fight("intrusion", [kyle, computer], levels_shown=shown)
    game.next(faces=[])
    return kyle, computer


def hunt(game, *faces):
    game.answer(ANNE, [], move="explore")
    game.next(faces=list(faces))


def odds(game, seat, move):
    id = game.prompts(ANNE)[0]["id"]
    return game.query(seat, "prompt.preview", id=id, values={"move": move})["chance"]


def test_the_sources_duel_leaves_kyles_program_at_8(game):
    begin(game, program("offensive", 12), program("mask", 10))
    game.answer(ANNE, [8, 6], move="duel")
    assert game.read(ANNE) == [
        "Kyle attacks the security",
        "Kyle: success, margin 8 | d20 8 | Level 18",
        "Level | Hacking 12 | Program / 2 6",
        "Security: success, margin 6 | d20 6 | Level 15",
        "Level | Security 12 | Generation / 2 3",
        "Kyle wins by 2 | Modifier 0",
        "Security stays at 12",
    ]
    game.next(faces=[16, 16])
    game.answer(ANNE, [4, 14], move="duel")
    assert game.read(ANNE)[-2:] == [
        "Security wins by 10 | Modifier 4",
        "Attack program falls from 12 to 8",
    ]
    game.next(faces=[16, 16])
    assert odds(game, ANNE, "duel") == brute_force_chance(
        lambda a, b: margin(a, 16, 3) > margin(b, 15, 6), 2
    )


def test_the_security_at_0_is_down_and_the_sheet_keeps_its_level(game):
    _, computer = begin(game, program("offensive", 12), program("mask", 10), security=7)
    game.answer(ANNE, [13, 19], move="duel")
    assert game.meters(ANNE)["Security"] == 2
    game.next(faces=[6, 19])
    assert game.read()[1].startswith("Security: failure, margin 1 | d20 6 | Level 5")
    game.answer(ANNE, [6, 1], move="duel")
    assert game.read(SPECTATOR)[1:] == ["The security is down.", "The alarm never sounded."]
    assert (game.conditions(computer), game.sheet(computer)["security"]) == (["breached"], 7)


def test_a_hacker_whose_attack_program_falls_to_0_is_ejected(game):
    begin(game, program("offensive", 4))
    game.answer(ANNE, [19, 10], move="duel")
    assert game.outcome() == "The system has thrown the intruder out."


def test_bare_hacking_takes_the_net_margin_itself_off_the_alarm(game):
    begin(game, program("offensive", 12), program("mask", 10))
    assert odds(game, ANNE, "alarm") == brute_force_chance(
        lambda a, b: margin(a, 12, 3) > margin(b, 15, 6), 2
    )
    game.answer(ANNE, [9, 4], move="alarm")
    assert game.meters()["Alarm"] == 3
    game.next(faces=[16, 16])
    game.answer(ANNE, [2, 14], move="alarm")
    assert (game.meters()["Alarm"], game.meters()["Attack program"]) == (3, 12)
    game.next(faces=[16, 16])
    game.answer(ANNE, [3, 16], move="alarm")
    game.next(faces=[15, 11])
    assert game.read()[-1] == "Mask falls from 10 to 3"
    with raises_refusal("argument_invalid"):
        game.answer(ANNE, [], move="alarm")
    hunt(game, 14, 11)
    assert game.read()[-1] == "Mask falls from 3 to 0"


def test_the_security_wears_the_mask_then_the_shield_then_a_virtual_hacking(game):
    programs = program("mask", 2), program("mask", 5), program("shield", 4)
    _, computer = begin(game, *programs)
    hunt(game, 1, 4)
    assert game.read(ANNE)[-2:] == ["Mask wins by 3 | Modifier 1", "Mask stays at 5"]
    hunt(game, 12, 4)
    assert game.meters() == {
        "Security": 12,
        "Alarm": 8,
        "Mask": 2,
        "Shield": 4,
        "Virtual Hacking": 12,
    }
    assert game.conditions(computer) == []
    hunt(game, 6, 3)
    assert game.read(ANNE)[-2:] == ["Mask falls from 2 to 0", "The alarm sounds!"]
    assert game.conditions(computer) == ["alarm"]
    hunt(game, 13, 3)
    assert game.read(ANNE)[-1] == "Shield falls from 4 to 0"
    hunt(game, 13)
    hunt(game, 19)
    assert game.meters()["Virtual Hacking"] == 7
    assert odds(game, ANNE, "alarm") == brute_force_chance(
        lambda a, b: margin(a, 12, 3) > margin(b, 15, 6), 2
    )
    hunt(game, 15)
    assert game.read(ANNE)[1:] == [
        "The system has thrown the intruder out.",
        "The alarm was raised.",
    ]


def test_with_no_program_the_alarm_sounds_at_the_first_response_and_one_may_leave(game):
    begin(game)
    assert [option["value"] for option in game.prompts(ANNE)[0]["fields"][0]["options"]] == [
        "alarm",
        "explore",
        "leave",
    ]
    hunt(game, 19)
    assert game.read()[-1] == "The alarm sounds!"
    game.answer(ANNE, [], move="leave")
    assert game.outcome() == "The intruder has left."


def test_the_gm_may_hide_the_systems_levels_with_its_dice_and_the_odds(game):
    begin(game, program("offensive", 12), shown=False)
    assert odds(game, ANNE, "duel") is None
    game.answer(ANNE, [13, 2], move="duel")
    assert game.read(ANNE)[3:] == [
        "Security: success, margin ? | d20 ? | Level ?",
        "Kyle wins by ? | Modifier ?",
    ]
    assert game.meters(ANNE) == {
        "Security": None,
        "Alarm": None,
        "Attack program": 12,
        "Virtual Hacking": 12,
    }
    assert game.meters(SPECTATOR) == {"Security": None, "Alarm": None}
    assert game.meters()["Security"] == 8


def test_each_hacker_has_their_own_levels_and_others_only_watch(game):
    kyle, mara = game.hero(HACKING), game.hero(skill("hacking", 3), name="Mara", owner=ELOI)
    game.fight("intrusion", [kyle, mara, game.guard(), core(game, alarm=0)])
    game.next()
    game.answer(ANNE, []), game.answer(ELOI, [])
    game.next(faces=[5], overrides={"security_2_die": 9})
    assert game.meters() == {
        "Security": 12,
        "Virtual Hacking (Kyle)": 10,
        "Virtual Hacking (Mara)": 0,
    }
    assert [prompt["name"] for prompt in game.prompts()] == ["Kyle"]


def test_a_move_can_be_undone(game):
    begin(game, program("offensive", 12))
    game.answer(ANNE, [13, 2], move="duel")
    game.do(GM, "history.undo", seq=game.state.seq)
    assert (game.meters()["Security"], len(game.prompts(ANNE))) == (12, 1)


@pytest.mark.parametrize(
    ("skills", "securities", "code"),
    [
        ([HACKING], [], "one_computer"),
        ([HACKING], [5, 5], "one_computer"),
        ([HACKING], [0], "no_security"),
        ([], [5], "no_hacker"),
    ],
)
def test_an_intrusion_needs_a_hacker_and_one_guarded_computer(game, skills, securities, code):
    game.fight("intrusion", [game.hero(*skills), *(core(game, level) for level in securities)])
    with raises_refusal(code):
        game.next(faces=[])


def test_an_intrusion_ends_if_its_computer_is_removed(game):
    _, computer = begin(game)
    game.do(GM, "token.delete", id=computer)
    assert (game.encounter()["ended"], game.prompts()) == (True, [])


@pytest.mark.parametrize("layer", ["mask", "shield", None])
def test_the_odds_of_the_securitys_response_are_those_of_counting_faces(game, layer):
    begin(game, *([program(layer, 9)] if layer else []))
    game.answer(ANNE, [], move="explore")
    now = game.state.records("encounters")[game.encounter()["id"]]
    shown = game.query(GM, "encounter.preview", id=now.id, turn=now.turn)["chance"]
    assert shown == brute_force_chance(
        lambda a, b: margin(a, 15, 6) > (margin(b, 9, 4) if layer else 0), 2
    )
