"""Turn-by-turn combat, and the wounds that come of it."""
