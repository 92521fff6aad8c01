"""Tools for testing a rule system in memory, with no server and with any test runner.

docs/systems/writing.md has an example, and docs/systems/members.md lists the public members.
"""

from tabard.engine.seats import Seat
from tabard.testing.checks import DeltaChecker, missing_words
from tabard.testing.game import Game, preview_chance, preview_figures
from tabard.testing.seats import ANNE, CO_GM, ELOI, GM, SEATS, SPECTATOR

__all__ = [
    "ANNE", "CO_GM", "ELOI", "GM", "SEATS", "SPECTATOR", "DeltaChecker", "Game", "Seat",
    "missing_words", "preview_chance", "preview_figures",
]  # fmt: skip
