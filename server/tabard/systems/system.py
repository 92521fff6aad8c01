"""What a rule system declares."""

from dataclasses import dataclass

from tabard.engine.features import Feature


@dataclass(frozen=True, slots=True)
class System:
    version: int
    """Stored with each entry."""
    features: tuple[Feature, ...] = ()
    """What the system adds to the table."""
