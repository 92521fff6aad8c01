"""The default system: the table and its dice, with no rules on top, for any game."""

from tabard.systems.system import System

SYSTEM = System(version=1)
