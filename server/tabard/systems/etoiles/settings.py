"""The world's settings for this system."""

from functools import partial
from typing import Literal

from tabard.rules import Settings, forms

_house_number = partial(forms.integer, origin="house")


class HouseRules(Settings):
    """The readings of unclear rules and every house number, which the GM may set."""

    capacity_rule: Literal["sum", "literal"] = forms.choice("sum", origin="ruling")
    locations: Literal["detailed", "simplified"] = forms.choice("detailed", origin="source")
    overhealing: Literal["a", "b"] = forms.choice("a", origin="source")

    test_dice: int = _house_number(2, 1, 4)
    test_base: int = _house_number(4, -20, 20)
    easy_bonus: int = _house_number(2, 0, 20)
    difficult_penalty: int = _house_number(2, 0, 20)
    skill_bonus: int = _house_number(1, 0, 20)
    restraint_penalty: int = _house_number(2, 0, 20)
    melee_reach: int = _house_number(1, 1, 999)
    load_penalty: int = _house_number(1, 0, 20)
    mishap_damage: str = forms.formula("1d6", origin="house")

    unit_strength: int = _house_number(10, 1, 999)
    unit_quality: int = _house_number(0, -20, 20)
    unit_move: int = _house_number(4, 0, 30)
    unit_reach: int = _house_number(1, 1, 99)
    strategist_die: int = _house_number(6, 2, 100)
    troop_die: int = _house_number(6, 2, 100)
    duel_bonus: int = _house_number(2, 0, 20)
    leader_bonus: int = _house_number(1, 0, 20)
    commando_bonus: int = _house_number(1, 0, 20)
    commando_cap: int = _house_number(2, 0, 20)
    commando_penalty: int = _house_number(1, 0, 20)
    hold_bonus: int = _house_number(1, 0, 20)
    support_bonus: int = _house_number(1, 0, 20)
    support_cap: int = _house_number(2, 0, 20)
    weakened_penalty: int = _house_number(1, 0, 20)
    tie_loss: int = _house_number(1, 0, 20)
    most_rounds: int = _house_number(12, 1, 100)
    quiet_rounds: int = _house_number(3, 1, 100)
