"""A house rule, since the source has no combat: turns in the order that the GM sets."""

from tabard.rules import Fight, Phase

TURNS = Fight("turns", (Phase("turns", turns=True),))
