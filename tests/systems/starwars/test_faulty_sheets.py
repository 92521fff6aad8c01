"""Tests sheets that are wrong, or not to be read, in a dogfight."""

from tabard.testing import ANNE, GM, SPECTATOR
from tests.support.systems.starwars import StarWarsGame


def test_an_armour_formula_that_cannot_be_rolled_gives_way_to_the_house_die():
    galaxy = StarWarsGame()
    prey = galaxy.ship("Prey", 10.5, 10.5, 0, ANNE, structure_max=20)
    galaxy.fight("space", [prey, galaxy.ship("Hunter", 10.5, 14.5, 0)])
    galaxy.next()
    galaxy.declare({"intent": "manoeuvre"}, {"intent": "shoot"})
    galaxy.next(faces=[20, 2])
    galaxy.answer(GM, [2], overrides={"damage": 9})
    galaxy.edit(prey, armour="1d6+@plating")
    galaxy.answer(ANNE, [4], reaction="endure")
    assert galaxy.sheet(prey)["structure"] == 15


def test_the_pilot_of_an_unread_ship_is_awaited_under_the_ships_name():
    galaxy = StarWarsGame()
    foe = galaxy.ship("Hunter", 10.5, 14.5, 0, pilot=galaxy.character("Traitor"))
    galaxy.fight("space", [galaxy.ship("Prey", 10.5, 10.5, 0, ANNE), foe])
    galaxy.next()
    assert {prompt["name"] for prompt in galaxy.view(SPECTATOR)["prompts"].values()} == {
        "Prey",
        "Hunter",
    }
