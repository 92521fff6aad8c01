"""The fixtures of history's tests, which those of the referee share."""

from tests.support.worlds.fixtures import game, hero, play  # noqa: F401
