"""Each seat's saved rolls and actions."""

from tabard.engine.features import Feature

FEATURES: tuple[Feature, ...] = ()
