"""The Fords of Filmur: a mass battle, one click from its first round."""

from typing import NamedTuple

from tabard.rules import Stagehand
from tabard.systems.etoiles.words import WORDS

Name = tuple[str, str]
_COLOURS = {"party": "#5fb3f5", "foes": "#f0706a"}
_TEAMS = {"party": ("Centaurian Guard", "Garde centaurienne"), "foes": ("Horde", "Horde")}


class Figure(NamedTuple):
    name: Name
    at: tuple[float, float]
    player: int | None = None


# Each is known by its preset.
FIGURES = {
    "marshal": Figure(("Marshal Orsane", "Maréchale Orsane"), (2.5, 9.5), 0),
    "mentalist": Figure(("Ilyan Vesk", "Ilyan Vesk"), (6.5, 9.5), 1),
    "scout": Figure(("Nyx", "Nyx"), (8.5, 17.5), 1),
    "technomage": Figure(("Technomage Zharek", "Technomage Zharek"), (27.5, 9.5)),
    "champion": Figure(("Karg the Breaker", "Karg le Briseur"), (23.5, 9.5)),
}


class Company(NamedTuple):
    name: Name
    kind: str
    at: tuple[float, float]
    player: int | None = None
    leader: str | None = None


COMPANIES = (
    Company(("Vanguard", "Avant-garde"), "troopers", (7.5, 9.5), 1, "mentalist"),
    Company(("Troopers 1", "Fantassins 1"), "troopers", (7.5, 5.5), 0),
    Company(("Troopers 2", "Fantassins 2"), "troopers", (7.5, 7.5), 0),
    Company(("Troopers 3", "Fantassins 3"), "troopers", (7.5, 14.5), 0),
    Company(("Walkers", "Marcheurs"), "walkers", (7.5, 11.5), 0),
    Company(("Gunners 1", "Artilleurs 1"), "gunners", (5.5, 6.5), 0),
    Company(("Gunners 2", "Artilleurs 2"), "gunners", (5.5, 12.5), 0),
    Company(("Marshal’s Guard", "Garde d’honneur"), "troopers", (3.5, 9.5), 0, "marshal"),
    Company(("Skimmers 1", "Glisseurs 1"), "skimmers", (5.5, 3.5), 1),
    Company(("Skimmers 2", "Glisseurs 2"), "skimmers", (5.5, 16.5), 1),
    Company(("Karg’s Raiders", "Pillards de Karg"), "raiders", (22.5, 9.5), leader="champion"),
    Company(("Raiders", "Pillards"), "raiders", (22.5, 7.5)),
    Company(("Ghouls 1", "Goules 1"), "ghouls", (23.5, 3.5)),
    Company(("Ghouls 2", "Goules 2"), "ghouls", (22.5, 5.5)),
    Company(("Ghouls 3", "Goules 3"), "ghouls", (22.5, 14.5)),
    Company(("Ghouls 4", "Goules 4"), "ghouls", (23.5, 16.5)),
    Company(("Golems", "Golems"), "golems", (22.5, 11.5)),
    Company(("Drones 1", "Drones 1"), "drones", (25.5, 6.5)),
    Company(("Drones 2", "Drones 2"), "drones", (25.5, 12.5)),
    Company(("Nano Statues", "Statues nano"), "golems", (26.5, 9.5), leader="technomage"),
)

_ADVICE = (
    "/w gm You command the Horde. Above the map, press “Begin the first round”, then follow "
    "the button and the questions. You can answer for absent players.",
    "/w gm Vous commandez la Horde. En haut, cliquez sur « Lancer le premier round », "
    "puis suivez le bouton et les questions. Vous pouvez répondre pour les absents.",
)


class _Staging:
    def __init__(self, stage: Stagehand) -> None:
        self._stage = stage
        players = FIGURES["marshal"], FIGURES["mentalist"]
        self.seats = [stage.player(stage.words(*figure.name)) for figure in players]
        name = stage.words(*WORDS["demo.battle"])
        picture = stage.picture("field")
        self.scene = stage.do(
            "scene.create", name=name, width=30, height=20, picture=picture, distance=10
        )["id"]

    def character(self, preset: str, figure: Figure) -> str:
        made = self._stage.do("actor.create", kind="character", **self._traits(figure, preset))
        self._place(made["id"], figure.at)
        return str(made["id"])

    def unit(self, company: Company, leader: str | None) -> str:
        """Its token."""
        traits = self._traits(company, company.kind)
        made = self._stage.do("actor.create", kind="unit", values={"leader": leader}, **traits)
        return self._place(made["id"], company.at)

    def _traits(self, who: Figure | Company, preset: str) -> dict[str, object]:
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
    battle: str
    seats: list[str]
    units: dict[str, str]
    """Their tokens, by English name."""


def deploy(stage: Stagehand) -> Armies:
    staging = _Staging(stage)
    stage.do("scene.activate", id=staging.scene)
    for team, name in _TEAMS.items():
        stage.do("team.update", id=team, name=stage.words(*name))
    cast = {key: staging.character(key, figure) for key, figure in FIGURES.items()}
    units = {one.name[0]: staging.unit(one, cast.get(one.leader or "")) for one in COMPANIES}
    values = {"first_commander": cast["marshal"], "second_commander": cast["technomage"]}
    battle = stage.do(
        "encounter.create",
        scene=staging.scene,
        kind="battle",
        tokens=[*units.values()],
        values=values,
    )
    return Armies(battle["id"], staging.seats, units)


def build(stage: Stagehand) -> None:
    deploy(stage)
    stage.do("chat.send", text=stage.words(*_ADVICE))
