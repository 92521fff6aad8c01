"""The fixtures of the referee's tests, which those of history share."""

from tests.support.worlds.fixtures import game, hero, play  # noqa: F401
