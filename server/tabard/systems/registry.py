"""The installed rule systems."""

from functools import cache
from importlib.metadata import entry_points

from tabard import table
from tabard.engine.features import Rulebook
from tabard.systems.system import System
from tabard_protocol.refusals import Refusal


@cache
def rulebook(system_id: str) -> Rulebook:
    installed = entry_points(group="tabard.systems")
    if system_id not in installed.names:
        choices = ", ".join(sorted(installed.names))
        raise Refusal("system_not_found", name=system_id, choices=choices)
    system: System = installed[system_id].load()
    return Rulebook.of(system.version, (*table.FEATURES, *system.features))
