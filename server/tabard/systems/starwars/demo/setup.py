"""The demo's scenes and actors: two players' ships, and the three raiders who await them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tabard.rules import Stagehand, Translation


class _DemoCharacter(NamedTuple):
    name: Translation
    preset: str


class _DemoShip(NamedTuple):
    name: Translation
    preset: str
    pose: tuple[float, float, float]
    pilot: _DemoCharacter
    gunner: _DemoCharacter | None = None
    """Who fires its last weapon, if not the pilot."""


_ACE = _DemoCharacter(("Teo Varrik", "Téo Varrik"), "pilot")
_SMUGGLER = _DemoCharacter(("Mira Solenne", "Mira Solenne"), "smuggler")
_MYSTIC = _DemoCharacter(("Oshan Dree", "Oshan Dree"), "mystic")
_RAIDER = _DemoCharacter(("Raider", "Pillard"), "soldier")
_FLEET = (
    _DemoShip(("Kestrel", "Crécerelle"), "fighter", (6, 6, 90), _ACE),
    _DemoShip(("Lucky Debt", "Belle Ardoise"), "freighter", (5, 12, 90), _SMUGGLER, _MYSTIC),
    _DemoShip(("Fang", "Croc"), "interceptor", (22, 3, 270), _RAIDER),
    _DemoShip(("Claw", "Griffe"), "interceptor", (20, 16, 290), _RAIDER),
    _DemoShip(("Black Tithe", "Dîme Noire"), "gunship", (24, 9, 270), _RAIDER),
)
_ON_FOOT = (
    (_ACE, (11.5, 8.5), 1),
    (_SMUGGLER, (10.5, 10.5), 1),
    (_MYSTIC, (13.5, 9.5), 1),
    (_RAIDER, (18.5, 9.5), 2),
)
_ADVICE = (
    "Send the players their links, then press the button above the map. The raiders"
    " play by themselves. The Spacewalk scene is there to try personal combat.",
    "Envoyez leurs liens aux joueurs, puis suivez le bouton au-dessus de la carte. Les"
    " pillards jouent tout seuls. La scène Sortie dans le vide sert à essayer le combat à pied.",
)


class Ambush(NamedTuple):
    """The ids of what `deploy` has created."""

    fight: str
    seats: tuple[str, str]
    """The seats of Teo's player and of Mira's."""
    ships: Mapping[str, str]
    """The ships' tokens, by English name."""
    actors: Mapping[_DemoCharacter, str]


def deploy(stage: Stagehand) -> Ambush:
    """Create the seats, the crews, the ships and their space combat."""
    stage.do("settings.update", values={"npcs_answer": True})
    teo, mira = (stage.player(stage.words(*person.name)) for person in (_ACE, _SMUGGLER))
    owners = {_ACE: teo, _SMUGGLER: mira, _MYSTIC: mira, _RAIDER: None}
    actors = {person: _create_character(stage, person, seat) for person, seat in owners.items()}

    orbit = stage.create_scene(
        ("High orbit", "Orbite haute"), "space", distance=100, grid_shown=False
    )
    ships = {
        ship.name[0]: _place_ship(stage, orbit, ship, actors, owners[ship.pilot]) for ship in _FLEET
    }
    fight = stage.do("encounter.create", scene=orbit, kind="space", tokens=[*ships.values()])["id"]
    stage.do("scene.activate", id=orbit)
    return Ambush(fight, (teo, mira), ships, actors)


def build(stage: Stagehand) -> None:
    """Create the space combat, and a second scene for personal combat."""
    actors = deploy(stage).actors
    outside = stage.create_scene(("Spacewalk", "Sortie dans le vide"), "space")
    for person, at, count in _ON_FOOT:
        stage.place(actors[person], outside, at, count)
    stage.advise(*_ADVICE)


def _create_character(stage: Stagehand, person: _DemoCharacter, seat: str | None) -> str:
    values = {"personality_points": 5 if seat else 0}
    return str(_create_actor(stage, "character", person, seat, values)["id"])


def _create_actor(
    stage: Stagehand, kind: str, who: _DemoCharacter | _DemoShip, seat: str | None, values: object
) -> Any:
    """Create an actor from its preset, whose key also names its picture."""
    return stage.create_actor(
        kind, who.name, who.preset, preset=who.preset, sharing="all", owner=seat, values=values
    )


def _place_ship(
    stage: Stagehand,
    scene: str,
    ship: _DemoShip,
    actors: Mapping[_DemoCharacter, str],
    seat: str | None,
) -> str:
    """Create a ship with its crew, place it, and return its token's id."""
    actor = _create_actor(stage, "ship", ship, seat, {"pilot": actors[ship.pilot]})
    if ship.gunner:
        manned = {"gunner": actors[ship.gunner]}
        stage.do("item.update", actor=actor["id"], id=actor["items"][-1], values=manned)
    x, y, facing = ship.pose
    token = stage.place(actor["id"], scene, (x, y))[0]
    stage.do("token.update", id=token, facing=facing)
    return token
