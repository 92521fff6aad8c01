"""Notes, handouts, pins and roll tables."""

from tabard.engine.features import Feature

FEATURES: tuple[Feature, ...] = ()
