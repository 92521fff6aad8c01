"""The world's settings for this system."""

from typing import Literal

from tabard.rules import Settings, forms


class HouseRules(Settings):
    """The readings of unclear rules and every house number, which the GM may set."""

    capacity_rule: Literal["sum", "literal"] = forms.choice("sum", origin="ruling")
    locations: Literal["detailed", "simplified"] = forms.choice("detailed", origin="source")
    overhealing: Literal["a", "b"] = forms.choice("a", origin="source")

    test_dice: int = forms.integer(2, 1, 4, origin="house")
    test_base: int = forms.integer(4, -20, 20, origin="house")
    easy_bonus: int = forms.integer(2, 0, 20, origin="house")
    difficult_penalty: int = forms.integer(2, 0, 20, origin="house")
    skill_bonus: int = forms.integer(1, 0, 20, origin="house")
    restraint_penalty: int = forms.integer(2, 0, 20, origin="house")
    melee_reach: int = forms.integer(1, 1, 999, origin="house")
    load_penalty: int = forms.integer(1, 0, 20, origin="house")
    mishap_damage: str = forms.formula("1d6", origin="house")

    unit_strength: int = forms.integer(10, 1, 999, origin="house")
    unit_quality: int = forms.integer(0, -20, 20, origin="house")
    unit_move: int = forms.integer(4, 0, 30, origin="house")
    unit_reach: int = forms.integer(1, 1, 99, origin="house")
    strategist_die: int = forms.integer(6, 2, 100, origin="house")
    troop_die: int = forms.integer(6, 2, 100, origin="house")
    duel_bonus: int = forms.integer(2, 0, 20, origin="house")
    leader_bonus: int = forms.integer(1, 0, 20, origin="house")
    commando_bonus: int = forms.integer(1, 0, 20, origin="house")
    commando_cap: int = forms.integer(2, 0, 20, origin="house")
    commando_penalty: int = forms.integer(1, 0, 20, origin="house")
    hold_bonus: int = forms.integer(1, 0, 20, origin="house")
    support_bonus: int = forms.integer(1, 0, 20, origin="house")
    support_cap: int = forms.integer(2, 0, 20, origin="house")
    weakened_penalty: int = forms.integer(1, 0, 20, origin="house")
    tie_loss: int = forms.integer(1, 0, 20, origin="house")
    most_rounds: int = forms.integer(12, 1, 100, origin="house")
    quiet_rounds: int = forms.integer(3, 1, 100, origin="house")
