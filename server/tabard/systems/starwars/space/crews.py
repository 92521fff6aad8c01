"""Who flies a ship and who fires its weapons. Its nameless crew fills any post left empty."""

from dataclasses import dataclass

from tabard.rules import Act, Number, Refusal, Subject, World
from tabard.systems.starwars.characters import Character, score_terms_for
from tabard.systems.starwars.resolution import score_of
from tabard.systems.starwars.skills import SkillUse
from tabard.systems.starwars.space.ships import Gun, Ship


@dataclass(frozen=True, slots=True)
class Post:
    """A pilot or a gunner, and the weapons that they fire."""

    who: Subject
    guns: list[Gun]
    """The post's weapons that can still fire."""


def pilot(world: World, ship: Subject) -> Subject:
    """Return a ship's pilot, or else the ship itself, which stands for its nameless crew."""
    return _able_member(world, ship, ship.read(Ship).pilot) or ship


def posts(world: World, ship: Subject) -> list[Post]:
    """List the pilot's post, with every weapon that has no gunner, then each gunner's."""
    pilot_post = Post(pilot(world, ship), [])
    found = {pilot_post.who.actor_id: pilot_post}
    for gun in ship.sheet.items(Gun):
        if gun.loaded:
            who = _able_member(world, ship, gun.gunner) or pilot_post.who
            found.setdefault(who.actor_id, Post(who, [])).guns.append(gun)
    return list(found.values())


def post_terms(who: Subject, use: SkillUse) -> list[Number]:
    """List the terms of the score of a crew member, or of a ship's nameless crew."""
    if isinstance(who.sheet, Ship):
        return [who.number(who.sheet.crew).called("score")]
    return score_terms_for(who, use)


def piloting_score(world: World, ship: Subject) -> Number:
    return score_of(post_terms(pilot(world, ship), "piloting"))


def ship_of(act: Act) -> Subject:
    """Return the ship that a prompt's subject is aboard."""
    ship = act.world.token_subject(act.subject.token_id, act.within)
    if ship is None or not isinstance(ship.sheet, Ship):
        raise Refusal("subject_unfit", name=act.subject.name)
    return ship


def _able_member(world: World, ship: Subject, actor: str | None) -> Subject | None:
    who = world.aboard(ship, actor)
    return who if who and isinstance(who.sheet, Character) and not who.sheet.is_out else None
