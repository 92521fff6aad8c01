"""What every table has, whatever its rule system: the map, teams, chat and chapters."""

from tabard.table import (
    bookmarks,
    chapters,
    lights,
    maps,
    scenes,
    teams,
    tokens,
    walls,
    withholding,
)

FEATURES = (
    scenes.FEATURE,
    tokens.FEATURE,
    walls.FEATURE,
    lights.FEATURE,
    maps.FEATURE,
    teams.FEATURE,
    chapters.FEATURE,
    bookmarks.FEATURE,
    withholding.FEATURE,
)
