"""To be written."""

from tabard.rules import System

SYSTEM = System(version=1, words={"system.name": ("x", "x"), "system.about": ("x", "x")})
