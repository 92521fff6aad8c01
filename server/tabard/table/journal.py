"""Notes, handouts, pins and roll tables."""

from tabard.table import notes, pins, rolltables

FEATURES = (notes.FEATURE, pins.FEATURE, rolltables.FEATURE)
