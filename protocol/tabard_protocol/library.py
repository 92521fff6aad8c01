"""What a host keeps for all of their worlds."""

from tabard_protocol.model import Model

COLLECTIONS: dict[str, type[Model]] = {}
SENTENCES: dict[str, str] = {}
