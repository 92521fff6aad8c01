"""Music and sounds."""

from tabard.engine.features import Feature

FEATURES: tuple[Feature, ...] = ()
