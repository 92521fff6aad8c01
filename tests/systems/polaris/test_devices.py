"""Tests Polaris's programs, encryption, locks and explosives."""

import pytest

from tabard.testing import ANNE, GM
from tests.support.systems.polaris import brute_force_chance, margin, program, skill
from tests.support.worlds.in_memory import raises_refusal

BASES = {
    1200: "security offensive counter_attack encryption",
    1600: "weapon_control specialised decryption",
    1500: "code_breaker",
    1000: "data encryptor",
    800: "topography",
    600: "alarm mask",
    500: "detection shield",
    400: "friend_or_foe sensor_analysis device_management",
    300: "communication",
}
MULTIPLIERS = [1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 105, 120, 136, 153, 171, 190, 210]


def costs(game, *programs):
    actor = game.actor("computer", "Core", items=programs)
    return [item["derived"]["cost"] for item in game.view(GM)["actors"][actor]["items"]]


@pytest.mark.parametrize("base", BASES)
def test_each_program_has_its_base_cost(game, base):
    assert set(costs(game, *(program(kind, 1) for kind in BASES[base].split()))) == {base}


def test_a_programs_cost_grows_with_its_level_from_1_to_20(game):
    assert costs(game, *(program("data", n) for n in range(1, 21))) == [
        1000 * m for m in MULTIPLIERS
    ]
    with raises_refusal("argument_too_large", limit=20):
        costs(game, program("data", 21))
    with raises_refusal("argument_too_small", limit=1):
        costs(game, program("data", 0))


@pytest.mark.parametrize("tool", ["encryption", "encryptor"])
def test_automatic_encryption_is_the_modifier_plus_half_the_level(game, tool):
    kyle, message = game.hero(program(tool, 11)), game.device("message")
    assert game.chance("encrypt", kyle, target=message) == brute_force_chance(
        lambda face: margin(face, 11)
    )
    game.take(ANNE, "encrypt", kyle, [12], target=message)
    assert game.sheet(message)["level"] == 0
    game.take(ANNE, "encrypt", kyle, [8], target=message)
    assert game.sheet(message)["level"] == 3 + 5
    with raises_refusal("already_encrypted"):
        game.take(ANNE, "encrypt", kyle, [], target=message)


@pytest.mark.parametrize(("tool", "level"), [("encryption", 4 + 3 + 5), ("encryptor", 4 + 3)])
def test_an_operator_adds_the_difficulty_that_they_chose_but_cannot_use_an_encryptor(
    game, tool, level
):
    kyle, message = game.hero(skill("cryptography", 14), program(tool, 11)), game.device("message")
    asked = {"target": message, "values": {"chosen_difficulty": 4}}
    assert game.chance("encrypt_by_hand", kyle, **asked) == brute_force_chance(
        lambda face: margin(face, 10)
    )
    game.take(ANNE, "encrypt_by_hand", kyle, [9], **asked)
    assert game.sheet(message)["level"] == level


@pytest.mark.parametrize(
    ("action", "kind", "use", "tool"),
    [
        ("decrypt", "message", "cryptography", "decryption"),
        ("break_lock", "lock", "locks", "code_breaker"),
    ],
)
def test_each_success_takes_its_modifier_off_the_real_level_until_it_opens(
    game, action, kind, use, tool
):
    kyle, device = game.hero(skill(use, 14), program(tool, 7)), game.device(kind, full_level=8)
    assert game.chance(action, kyle, target=device) == brute_force_chance(
        lambda face: margin(face, 14 - (8 - 3))
    )
    game.take(ANNE, action, kyle, [19], target=device)
    game.take(ANNE, action, kyle, [7], target=device)
    assert game.sheet(device)["level"] == 5
    assert game.chance(action, kyle, target=device) == brute_force_chance(
        lambda face: margin(face, 12)
    )
    game.take(ANNE, action, kyle, [11], target=device)
    game.take(ANNE, action, kyle, [15], target=device)
    assert game.sheet(device)["level"] == 0
    with raises_refusal(f"{kind}_open"):
        game.take(ANNE, action, kyle, [], target=device)


def test_a_locks_level_is_not_given_away_even_by_a_critical(game):
    kyle, lock = game.hero(skill("locks", 14)), game.device("lock", full_level=8)
    assert game.preview(ANNE, "break_lock", kyle, target=lock)["chance"] is None
    game.take(ANNE, "break_lock", kyle, [6], target=lock)
    assert game.read(ANNE)[1:] == [
        "success, margin ? | d20 6 | Level ? | Modifier ?",
        "Level | Locks 14 | Lock ?",
        "Still locked",
    ]


def test_defusing_is_against_the_complexity_and_the_setters_modifier(game):
    kyle, guard = game.hero(skill("explosives", 15)), game.guard(skill("explosives", 12))
    charge = game.device("charge", complexity=3, identified=True)
    with raises_refusal("not_armed"):
        game.take(ANNE, "defuse", kyle, [], target=charge)
    game.take(GM, "arm", guard, [13], target=charge)
    game.take(GM, "arm", guard, [10], target=charge)
    with raises_refusal("already_armed"):
        game.take(GM, "arm", guard, [], target=charge)
    assert game.chance("defuse", kyle, target=charge) == brute_force_chance(
        lambda face: margin(face, 15 - 3 - 4)
    )
    game.take(ANNE, "defuse", kyle, [9], target=charge)
    assert game.sheet(charge)["armed"]
    game.take(ANNE, "defuse", kyle, [7], target=charge)
    assert not game.sheet(charge)["armed"]


def devices(game, **values):
    kinds = [("lock", 3, False), ("message", 3, False), ("message", 0, False)]
    kinds += [("charge", 0, False), ("charge", 0, True)]
    return [game.device(kind, full_level=n, armed=armed, **values) for kind, n, armed in kinds]


def test_an_identified_device_is_offered_only_what_can_be_done_to_it(game):
    kyle = game.hero(program("encryption", 5))
    assert [game.offered(ANNE, kyle, device) for device in devices(game, identified=True)] == [
        ["break_lock"],
        ["decrypt"],
        ["encrypt", "encrypt_by_hand"],
        ["arm"],
        ["defuse"],
    ]


def test_a_players_menu_is_the_same_for_every_device_that_they_have_not_handled(game):
    kyle = game.hero(program("encryption", 5))
    first, *others = (game.offers(ANNE, kyle, target=device) for device in devices(game))
    assert len(first) == 6
    assert others == [first] * 4


def test_an_action_that_does_not_apply_examines_the_device_and_rolls_nothing(game):
    kyle, trap = game.hero(), game.device("charge", armed=True)
    assert game.offered(GM, kyle, trap) == ["defuse"]
    game.take(ANNE, "break_lock", kyle, [], target=trap)
    assert game.read(ANNE)[1:] == ["Charge · Armed"]
    assert game.offered(ANNE, kyle, trap) == ["defuse"]
