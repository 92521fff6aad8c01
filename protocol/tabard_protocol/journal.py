"""Notes, handouts, pins and roll tables."""

from tabard_protocol.model import Model

COLLECTIONS: dict[str, type[Model]] = {}
SENTENCES: dict[str, str] = {}
