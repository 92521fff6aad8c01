from tabard.rules import System

SYSTEM = System(version=1, words={"system.name": ("SYSTOTEM",) * 2, "system.about": ("",) * 2})
