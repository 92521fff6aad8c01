"""The second evening: a mass battle, then a dogfight, each from an empty world."""

from tests.support.evenings import battle, dogfight


async def play(party):
    await battle.play(party)
    await dogfight.play(party)
