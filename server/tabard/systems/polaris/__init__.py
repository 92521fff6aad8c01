from tabard.rules import System

SYSTEM = System(version=1, words={"system.name": ("Polaris",) * 2, "system.about": ("",) * 2})
