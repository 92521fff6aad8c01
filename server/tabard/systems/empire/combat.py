"""Combat as turns in the order that the GM sets. It is a house rule: the source has no combat."""

from tabard.rules import Fight, Phase

COMBAT = Fight("turns", (Phase("turns", turns=True),))
