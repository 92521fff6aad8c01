"""What bounds the work and the size of a roll."""

CHARACTERS = 1000
NESTING = 20
MODIFIERS_IN_TERM = 16

DICE_IN_TERM = 999
DICE_IN_FORMULA = 2000
EXTRA_DICE = 3000
"""Rerolls and explosions, over the whole formula."""

SIDES = 1_000_000_000
MAGNITUDE = 2**53 - 1
"""A browser reads larger integers wrongly."""
