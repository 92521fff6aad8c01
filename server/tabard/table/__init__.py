"""What every table has, whatever its rule system: scenes, tokens, walls, lights, teams and chat."""

from tabard.table import lights, maps, scenes, teams, tokens, walls

FEATURES = (
    scenes.FEATURE,
    tokens.FEATURE,
    walls.FEATURE,
    lights.FEATURE,
    maps.FEATURE,
    teams.FEATURE,
)
