"""A ready dogfight: two players' ships, and the three raiders who were waiting for them."""

from collections.abc import Mapping
from dataclasses import dataclass

from tabard.rules import Stagehand

_Words = tuple[str, str]


@dataclass(frozen=True, slots=True)
class _Person:
    name: _Words
    preset: str


@dataclass(frozen=True, slots=True)
class _Craft:
    name: _Words
    preset: str
    pose: tuple[float, float, float]
    pilot: _Person
    gunner: _Person | None = None
    """Of its last weapon."""


_ACE = _Person(("Teo Varrik", "Téo Varrik"), "pilot")
_SMUGGLER = _Person(("Mira Solenne", "Mira Solenne"), "smuggler")
_MYSTIC = _Person(("Oshan Dree", "Oshan Dree"), "mystic")
_RAIDER = _Person(("Raider", "Pillard"), "soldier")
_PEOPLE = (_ACE, _SMUGGLER, _MYSTIC, _RAIDER)
_FLEET = (
    _Craft(("Kestrel", "Crécerelle"), "fighter", (6, 6, 90), _ACE),
    _Craft(("Lucky Debt", "Belle Ardoise"), "freighter", (5, 12, 90), _SMUGGLER, _MYSTIC),
    _Craft(("Fang", "Croc"), "interceptor", (22, 3, 270), _RAIDER),
    _Craft(("Claw", "Griffe"), "interceptor", (20, 16, 290), _RAIDER),
    _Craft(("Black Tithe", "Dîme Noire"), "gunship", (24, 9, 270), _RAIDER),
)
_ON_FOOT = (
    (_ACE, {"x": 11.5, "y": 8.5}),
    (_SMUGGLER, {"x": 10.5, "y": 10.5}),
    (_MYSTIC, {"x": 13.5, "y": 9.5}),
    (_RAIDER, {"x": 18.5, "y": 9.5, "count": 2}),
)
_ADVICE = (
    "Send the players their links, then press the button above the map. The raiders"
    " play by themselves. The Spacewalk scene is there to try personal combat.",
    "Envoyez leurs liens aux joueurs, puis suivez le bouton au-dessus de la carte. Les"
    " pillards jouent tout seuls. La scène Sortie dans le vide sert à essayer le combat à pied.",
)


@dataclass(frozen=True, slots=True)
class Ambush:
    fight: str
    seats: Mapping[str, str]
    ships: Mapping[str, str]
    """Their tokens. Seats and ships go by their English names."""
    actors: Mapping[_Words, str]


def deploy(stage: Stagehand) -> Ambush:
    stage.do("settings.update", values={"npcs_answer": True})
    seats = {one.name: stage.player(stage.words(*one.name)) for one in (_ACE, _SMUGGLER)}
    seats[_MYSTIC.name] = seats[_SMUGGLER.name]
    actors = {one.name: _enrol(stage, one, seats.get(one.name)) for one in _PEOPLE}

    orbit = _scene(stage, ("High orbit", "Orbite haute"), distance=100, grid_shown=False)
    ships = {
        one.name[0]: _launch(stage, orbit, one, actors, seats.get(one.pilot.name)) for one in _FLEET
    }
    fight = stage.do("encounter.create", scene=orbit, kind="space", tokens=[*ships.values()])["id"]
    stage.do("scene.activate", id=orbit)
    return Ambush(fight, {en: seat for (en, _), seat in seats.items()}, ships, actors)


def build(stage: Stagehand) -> None:
    actors = deploy(stage).actors
    outside = _scene(stage, ("Spacewalk", "Sortie dans le vide"))
    for person, place in _ON_FOOT:
        stage.do("actor.place", id=actors[person.name], scene=outside, **place)
    stage.do("chat.send", text=f"/w gm {stage.words(*_ADVICE)}")


def _scene(stage: Stagehand, name: _Words, **traits: object) -> str:
    look = {"width": 30, "height": 20, "picture": stage.picture("space")}
    id: str = stage.do("scene.create", name=stage.words(*name), **look, **traits)["id"]
    return id


def _actor(
    stage: Stagehand, kind: str, one: _Person | _Craft, **traits: object
) -> tuple[str, list[str]]:
    """Its id, and its items'."""
    look = {"name": stage.words(*one.name), "picture": stage.picture(one.preset)}
    preset = {"preset": one.preset, "language": stage.words("en", "fr")}
    made = stage.do("actor.create", kind=kind, sharing="all", **look, **preset, **traits)
    return made["id"], made["items"]


def _enrol(stage: Stagehand, person: _Person, seat: str | None) -> str:
    values = {"personality_points": 5 if seat else 0}
    return _actor(stage, "character", person, owner=seat, values=values)[0]


def _launch(
    stage: Stagehand, scene: str, craft: _Craft, actors: Mapping[_Words, str], seat: str | None
) -> str:
    """Its token's id."""
    crew = {"pilot": actors[craft.pilot.name]}
    actor, guns = _actor(stage, "ship", craft, owner=seat, values=crew)
    if craft.gunner:
        manned = {"gunner": actors[craft.gunner.name]}
        stage.do("item.update", actor=actor, id=guns[-1], values=manned)
    x, y, facing = craft.pose
    token: str = stage.do("actor.place", id=actor, scene=scene, x=x, y=y, linked=True)["ids"][0]
    stage.do("token.update", id=token, facing=facing)
    return token
