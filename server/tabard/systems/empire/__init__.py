from tabard.rules import System

SYSTEM = System(
    version=1, words={"system.name": ("Empire Galactique",) * 2, "system.about": ("",) * 2}
)
