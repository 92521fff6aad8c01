"""Programs (programmes), and what they cost."""

from typing import ClassVar, Literal

from tabard.rules import Item, Sheet, forms

Purpose = Literal[
    "offensive", "mask", "shield", "security", "alarm", "counter_attack", "encryption",
    "encryptor", "decryption", "code_breaker", "weapon_control", "specialised", "data",
    "topography", "detection", "friend_or_foe", "sensor_analysis", "device_management",
    "communication",
]  # fmt: skip

MAX_LEVEL = 20
BASE_COSTS: dict[int, tuple[Purpose, ...]] = {
    1600: ("weapon_control", "specialised", "decryption"),
    1500: ("code_breaker",),
    1200: ("security", "offensive", "counter_attack", "encryption"),
    1000: ("data", "encryptor"),
    800: ("topography",),
    600: ("alarm", "mask"),
    500: ("detection", "shield"),
    400: ("friend_or_foe", "sensor_analysis", "device_management"),
    300: ("communication",),
}
BASE_COST = {purpose: cost for cost, purposes in BASE_COSTS.items() for purpose in purposes}


def cost_multiplier(level: int) -> int:
    return level * (level + 1) // 2


class Program(Item):
    """A program on the sheet of a character or a computer."""

    key = "program"
    derived = ("cost",)
    presets: ClassVar = {purpose: {"purpose": purpose} for purpose in BASE_COST}

    purpose: Purpose = forms.choice("offensive")
    level: int = forms.integer(10, 1, MAX_LEVEL)

    @property
    def cost(self) -> int:
        return BASE_COST[self.purpose] * cost_multiplier(self.level)


def best_level(sheet: Sheet, *purposes: Purpose) -> int:
    """Return the best level among a sheet's programs for those purposes, or 0.

    Only one program runs at a time for each purpose.
    """
    return max(
        (program.level for program in sheet.items(Program) if program.purpose in purposes),
        default=0,
    )
