"""Each seat's saved rolls and actions."""

from tabard_protocol.model import Model

COLLECTIONS: dict[str, type[Model]] = {}
SENTENCES: dict[str, str] = {}
