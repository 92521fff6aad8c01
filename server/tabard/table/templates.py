"""Grids and area templates."""

from tabard.engine.features import Feature

FEATURES: tuple[Feature, ...] = ()
