"""Who flies a ship and who fires its weapons. A post that nobody able holds falls to its crew."""

from dataclasses import dataclass

from tabard.rules import Act, Number, Refusal, Subject, World
from tabard.systems.starwars.characters import Character, terms_for
from tabard.systems.starwars.skills import Use
from tabard.systems.starwars.space.ships import Gun, Ship


@dataclass(frozen=True, slots=True)
class Post:
    who: Subject
    guns: list[Gun]
    """Those that can still fire."""


def pilot(world: World, ship: Subject) -> Subject:
    """The ship itself stands for its nameless crew."""
    return _able(world, ship, ship.read(Ship).pilot) or ship


def posts(world: World, ship: Subject) -> list[Post]:
    """The pilot's, with every weapon that has no gunner, then each gunner's."""
    helm = Post(pilot(world, ship), [])
    found = {helm.who.actor.id: helm}
    for gun in ship.sheet.items(Gun):
        if gun.loaded:
            who = _able(world, ship, gun.gunner) or helm.who
            found.setdefault(who.actor.id, Post(who, [])).guns.append(gun)
    return list(found.values())


def post_terms(who: Subject, use: Use) -> list[Number]:
    if isinstance(who.sheet, Ship):
        return [who.number(who.sheet.crew).called("score")]
    return terms_for(who, use)


def ship_of(act: Act) -> Subject:
    """The one that a prompt's subject is aboard."""
    ship = act.world.piece(act.subject.place.id, act.within)
    if ship is None or not isinstance(ship.sheet, Ship):
        raise Refusal("subject_unfit", name=act.subject.name)
    return ship


def _able(world: World, ship: Subject, actor: str | None) -> Subject | None:
    who = world.aboard(ship, actor)
    return who if who and isinstance(who.sheet, Character) and not who.sheet.is_out else None
