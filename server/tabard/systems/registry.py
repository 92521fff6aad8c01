"""The registry of installed rule systems, found through their entry points."""

import logging
from functools import cache
from importlib.metadata import entry_points

from tabard.engine.features import Rulebook
from tabard.rulebook import build_rulebook
from tabard.rules import System
from tabard.rules.system import FALLBACK_SYSTEM
from tabard_protocol.refusals import Refusal

logger = logging.getLogger(__name__)


@cache
def installed() -> dict[str, System]:
    """Load every rule system, by id. One that fails counts as missing, and stops no other."""
    found = {}
    for point in sorted(entry_points(group="tabard.systems"), key=lambda point: point.name):
        try:
            found[point.name] = point.load()
        except Exception:
            logger.exception("The rule system %s cannot be loaded.", point.name)
    return found


def find(id: str) -> System:
    """Return an installed rule system, or refuse if there is none of that id."""
    if id not in installed():
        raise Refusal("system_not_found", name=id, choices=", ".join(installed()))
    return installed()[id]


def system_or_fallback(id: str) -> System:
    """Return an installed rule system, or an empty one, so that a world opens without it."""
    return installed().get(id, FALLBACK_SYSTEM)


def rulebook(id: str) -> Rulebook:
    """Return the rulebook for a system's worlds: the core's features with the system's own."""
    return _rulebook(id, system_or_fallback(id))


@cache
def _rulebook(id: str, system: System) -> Rulebook:
    return build_rulebook(id, system, missing=system is FALLBACK_SYSTEM)
