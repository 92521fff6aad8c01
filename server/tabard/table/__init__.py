"""What every table has, whatever its rule system: scenes, tokens, walls, lights and chat."""

from tabard.table import chat, lights, maps, scenes, tokens, walls

FEATURES = (
    scenes.FEATURE,
    tokens.FEATURE,
    walls.FEATURE,
    lights.FEATURE,
    maps.FEATURE,
    chat.FEATURE,
)
