"""The second session: a mass battle, then a dogfight, each from an empty world."""

from tests.support.browser.scenarios import dogfight, mass_battle


async def play(participants):
    await mass_battle.play(participants)
    await dogfight.play(participants)
