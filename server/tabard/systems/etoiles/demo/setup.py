"""The demo's scene and armies: a mass battle, one click from its first round."""

from typing import NamedTuple

from tabard.rules import Stagehand, Translation
from tabard.systems.etoiles.words import WORDS

_COLOURS = {"party": "#5fb3f5", "foes": "#f0706a"}
_TEAMS = {"party": ("Centaurian Guard", "Garde centaurienne"), "foes": ("Horde", "Horde")}


class _DemoActor(NamedTuple):
    """A character or a unit of the demo, where it stands, and who plays and leads it."""

    name: Translation
    preset: str
    at: tuple[float, float]
    player: int | None = None
    leader: str | None = None
    """The preset of the character who leads it."""


_CHARACTERS = (
    _DemoActor(("Marshal Orsane", "Maréchale Orsane"), "marshal", (2.5, 9.5), 0),
    _DemoActor(("Ilyan Vesk", "Ilyan Vesk"), "mentalist", (6.5, 9.5), 1),
    _DemoActor(("Nyx", "Nyx"), "scout", (8.5, 17.5), 1),
    _DemoActor(("Technomage Zharek", "Technomage Zharek"), "technomage", (27.5, 9.5)),
    _DemoActor(("Karg the Breaker", "Karg le Briseur"), "champion", (23.5, 9.5)),
)
"""The first two give their names to the players' seats."""
_UNITS = (
    _DemoActor(("Vanguard", "Avant-garde"), "troopers", (7.5, 9.5), 1, "mentalist"),
    _DemoActor(("Troopers 1", "Fantassins 1"), "troopers", (7.5, 5.5), 0),
    _DemoActor(("Troopers 2", "Fantassins 2"), "troopers", (7.5, 7.5), 0),
    _DemoActor(("Troopers 3", "Fantassins 3"), "troopers", (7.5, 14.5), 0),
    _DemoActor(("Walkers", "Marcheurs"), "walkers", (7.5, 11.5), 0),
    _DemoActor(("Gunners 1", "Artilleurs 1"), "gunners", (5.5, 6.5), 0),
    _DemoActor(("Gunners 2", "Artilleurs 2"), "gunners", (5.5, 12.5), 0),
    _DemoActor(("Marshal’s Guard", "Garde d’honneur"), "troopers", (3.5, 9.5), 0, "marshal"),
    _DemoActor(("Skimmers 1", "Glisseurs 1"), "skimmers", (5.5, 3.5), 1),
    _DemoActor(("Skimmers 2", "Glisseurs 2"), "skimmers", (5.5, 16.5), 1),
    _DemoActor(("Karg’s Raiders", "Pillards de Karg"), "raiders", (22.5, 9.5), leader="champion"),
    _DemoActor(("Raiders", "Pillards"), "raiders", (22.5, 7.5)),
    _DemoActor(("Ghouls 1", "Goules 1"), "ghouls", (23.5, 3.5)),
    _DemoActor(("Ghouls 2", "Goules 2"), "ghouls", (22.5, 5.5)),
    _DemoActor(("Ghouls 3", "Goules 3"), "ghouls", (22.5, 14.5)),
    _DemoActor(("Ghouls 4", "Goules 4"), "ghouls", (23.5, 16.5)),
    _DemoActor(("Golems", "Golems"), "golems", (22.5, 11.5)),
    _DemoActor(("Drones 1", "Drones 1"), "drones", (25.5, 6.5)),
    _DemoActor(("Drones 2", "Drones 2"), "drones", (25.5, 12.5)),
    _DemoActor(("Nano Statues", "Statues nano"), "golems", (26.5, 9.5), leader="technomage"),
)

_ADVICE = (
    "You command the Horde. Above the map, press “Begin the first round”, then follow "
    "the button and the questions. You can answer for absent players.",
    "Vous commandez la Horde. En haut, cliquez sur « Lancer le premier round », "
    "puis suivez le bouton et les questions. Vous pouvez répondre pour les absents.",
)


class Armies(NamedTuple):
    """The ids of what `deploy` has created."""

    encounter: str
    seats: list[str]
    units: dict[str, str]
    """The units' tokens, by English name."""


def deploy(stage: Stagehand) -> Armies:
    """Create the scene, the seats, both armies and their battle."""
    seats = [stage.player(stage.words(*who.name)) for who in _CHARACTERS[:2]]
    scene = stage.create_scene(WORDS["demo.battle"], "field", distance=10)
    stage.do("scene.activate", id=scene)
    for team, name in _TEAMS.items():
        stage.do("team.update", id=team, name=stage.words(*name))

    def place(kind: str, who: _DemoActor, **values: str | None) -> tuple[str, str]:
        """Create and place an actor, and return its id and its token's."""
        actor = stage.create_actor(
            kind,
            who.name,
            who.preset,
            preset=who.preset,
            owner=None if who.player is None else seats[who.player],
            colour=_COLOURS["foes" if who.player is None else "party"],
            sharing="all",
            values=values,
        )["id"]
        return actor, stage.place(actor, scene, who.at)[0]

    actors = {who.preset: place("character", who)[0] for who in _CHARACTERS}
    units = {
        unit.name[0]: place("unit", unit, leader=actors.get(unit.leader or ""))[1]
        for unit in _UNITS
    }
    values = {"first_commander": actors["marshal"], "second_commander": actors["technomage"]}
    battle = stage.do(
        "encounter.create", scene=scene, kind="battle", tokens=[*units.values()], values=values
    )
    return Armies(battle["id"], seats, units)


def build(stage: Stagehand) -> None:
    deploy(stage)
    stage.advise(*_ADVICE)
