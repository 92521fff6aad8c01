"""The demo's scene and armies: a mass battle, one click from its first round."""

from typing import NamedTuple

from tabard.rules import Stagehand
from tabard.systems.etoiles.words import WORDS

_Translation = tuple[str, str]
_COLOURS = {"party": "#5fb3f5", "foes": "#f0706a"}
_TEAMS = {"party": ("Centaurian Guard", "Garde centaurienne"), "foes": ("Horde", "Horde")}


class _DemoCharacter(NamedTuple):
    """A character of the demo, where they stand, and which player plays them."""

    name: _Translation
    at: tuple[float, float]
    player: int | None = None


# Each is known by its preset.
_CHARACTERS = {
    "marshal": _DemoCharacter(("Marshal Orsane", "Maréchale Orsane"), (2.5, 9.5), 0),
    "mentalist": _DemoCharacter(("Ilyan Vesk", "Ilyan Vesk"), (6.5, 9.5), 1),
    "scout": _DemoCharacter(("Nyx", "Nyx"), (8.5, 17.5), 1),
    "technomage": _DemoCharacter(("Technomage Zharek", "Technomage Zharek"), (27.5, 9.5)),
    "champion": _DemoCharacter(("Karg the Breaker", "Karg le Briseur"), (23.5, 9.5)),
}


class _DemoUnit(NamedTuple):
    """A unit of the demo, where it stands, and who plays and leads it."""

    name: _Translation
    kind: str
    at: tuple[float, float]
    player: int | None = None
    leader: str | None = None


_UNITS = (
    _DemoUnit(("Vanguard", "Avant-garde"), "troopers", (7.5, 9.5), 1, "mentalist"),
    _DemoUnit(("Troopers 1", "Fantassins 1"), "troopers", (7.5, 5.5), 0),
    _DemoUnit(("Troopers 2", "Fantassins 2"), "troopers", (7.5, 7.5), 0),
    _DemoUnit(("Troopers 3", "Fantassins 3"), "troopers", (7.5, 14.5), 0),
    _DemoUnit(("Walkers", "Marcheurs"), "walkers", (7.5, 11.5), 0),
    _DemoUnit(("Gunners 1", "Artilleurs 1"), "gunners", (5.5, 6.5), 0),
    _DemoUnit(("Gunners 2", "Artilleurs 2"), "gunners", (5.5, 12.5), 0),
    _DemoUnit(("Marshal’s Guard", "Garde d’honneur"), "troopers", (3.5, 9.5), 0, "marshal"),
    _DemoUnit(("Skimmers 1", "Glisseurs 1"), "skimmers", (5.5, 3.5), 1),
    _DemoUnit(("Skimmers 2", "Glisseurs 2"), "skimmers", (5.5, 16.5), 1),
    _DemoUnit(("Karg’s Raiders", "Pillards de Karg"), "raiders", (22.5, 9.5), leader="champion"),
    _DemoUnit(("Raiders", "Pillards"), "raiders", (22.5, 7.5)),
    _DemoUnit(("Ghouls 1", "Goules 1"), "ghouls", (23.5, 3.5)),
    _DemoUnit(("Ghouls 2", "Goules 2"), "ghouls", (22.5, 5.5)),
    _DemoUnit(("Ghouls 3", "Goules 3"), "ghouls", (22.5, 14.5)),
    _DemoUnit(("Ghouls 4", "Goules 4"), "ghouls", (23.5, 16.5)),
    _DemoUnit(("Golems", "Golems"), "golems", (22.5, 11.5)),
    _DemoUnit(("Drones 1", "Drones 1"), "drones", (25.5, 6.5)),
    _DemoUnit(("Drones 2", "Drones 2"), "drones", (25.5, 12.5)),
    _DemoUnit(("Nano Statues", "Statues nano"), "golems", (26.5, 9.5), leader="technomage"),
)

_ADVICE = (
    "/w gm You command the Horde. Above the map, press “Begin the first round”, then follow "
    "the button and the questions. You can answer for absent players.",
    "/w gm Vous commandez la Horde. En haut, cliquez sur « Lancer le premier round », "
    "puis suivez le bouton et les questions. Vous pouvez répondre pour les absents.",
)


class _SceneBuilder:
    def __init__(self, stage: Stagehand) -> None:
        self._stage = stage
        players = _CHARACTERS["marshal"], _CHARACTERS["mentalist"]
        self.seats = [stage.player(stage.words(*character.name)) for character in players]
        name = stage.words(*WORDS["demo.battle"])
        picture = stage.picture("field")
        self.scene = stage.do(
            "scene.create", name=name, width=30, height=20, picture=picture, distance=10
        )["id"]

    def character(self, preset: str, character: _DemoCharacter) -> str:
        made = self._stage.do("actor.create", kind="character", **self._traits(character, preset))
        self._place(made["id"], character.at)
        return str(made["id"])

    def unit(self, unit: _DemoUnit, leader: str | None) -> str:
        """Create and place a unit, and return its token's id."""
        traits = self._traits(unit, unit.kind)
        made = self._stage.do("actor.create", kind="unit", values={"leader": leader}, **traits)
        return self._place(made["id"], unit.at)

    def _traits(self, who: _DemoCharacter | _DemoUnit, preset: str) -> dict[str, object]:
        return {
            "preset": preset,
            "language": self._stage.words("en", "fr"),
            "name": self._stage.words(*who.name),
            "picture": self._stage.picture(preset),
            "owner": None if who.player is None else self.seats[who.player],
            "colour": _COLOURS["foes" if who.player is None else "party"],
            "sharing": "all",
        }

    def _place(self, actor: str, at: tuple[float, float]) -> str:
        x, y = at
        placed = self._stage.do("actor.place", id=actor, scene=self.scene, x=x, y=y, linked=True)
        return str(placed["ids"][0])


class Armies(NamedTuple):
    """The ids of what `deploy` has created."""

    encounter: str
    seats: list[str]
    units: dict[str, str]
    """The units' tokens, by English name."""


def deploy(stage: Stagehand) -> Armies:
    """Create the scene, the seats, both armies and their battle."""
    builder = _SceneBuilder(stage)
    stage.do("scene.activate", id=builder.scene)
    for team, name in _TEAMS.items():
        stage.do("team.update", id=team, name=stage.words(*name))
    actors = {key: builder.character(key, character) for key, character in _CHARACTERS.items()}
    units = {unit.name[0]: builder.unit(unit, actors.get(unit.leader or "")) for unit in _UNITS}
    values = {"first_commander": actors["marshal"], "second_commander": actors["technomage"]}
    battle = stage.do(
        "encounter.create",
        scene=builder.scene,
        kind="battle",
        tokens=[*units.values()],
        values=values,
    )
    return Armies(battle["id"], builder.seats, units)


def build(stage: Stagehand) -> None:
    deploy(stage)
    stage.do("chat.send", text=stage.words(*_ADVICE))
