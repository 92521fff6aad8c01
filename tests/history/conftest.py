from tests.support.worlds.fixtures import game, hero, play  # noqa: F401
