"""Drawings, text and props."""

from tabard.engine.features import Feature

FEATURES: tuple[Feature, ...] = ()
