"""Drawings, text and props."""

from tabard_protocol.model import Model

COLLECTIONS: dict[str, type[Model]] = {}
SENTENCES: dict[str, str] = {}
