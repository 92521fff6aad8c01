"""The victims that each creature holds, torments or dominates, for as long as the tie lasts.

The tie is a line of the creature's sheet, so that the victim's says nothing of the creature.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tabard.rules import Play, Scalar, Subject, World
from tabard.systems.polaris.settings import HouseRules
from tabard.systems.polaris.sheets.base import Being
from tabard.systems.polaris.sheets.creatures import BEINGS, Creature, Prey, Tie

_EFFECTS: dict[Tie, tuple[str, Scalar]] = {
    "hold": ("grip", "free"),
    "pain": ("pain", 0),
    "domination": ("will_lost", 0),
}
"""The victim's field, and its value once the tie is gone."""


class Bond(NamedTuple):
    """A creature, its victim, and the line of its sheet that ties them."""

    creature: Subject
    victim: Subject
    prey: Prey


def all_beings(world: World) -> list[Subject]:
    return [who for kind in BEINGS for who in world.actors(kind)]


def in_siren_range(world: World, siren: Subject, victim: Subject) -> bool:
    return world.metres(siren, victim) <= world.settings(HouseRules).siren_range


def is_tied(world: World, victim: Subject, tie: Tie) -> bool:
    """Tell whether any creature has a bond of that kind on a victim."""
    theirs = (bond for bond in _bonds(world) if bond.victim.actor_id == victim.actor_id)
    return any(bond.prey.tie == tie for bond in theirs)


def bonds_of(world: World, creature: Subject, tie: Tie) -> list[Bond]:
    """List a creature's bonds of that kind."""
    its = (bond for bond in _bonds(world) if bond.creature.actor_id == creature.actor_id)
    return [bond for bond in its if bond.prey.tie == tie]


def bond_between(world: World, creature: Subject, victim: Subject, tie: Tie) -> Bond | None:
    its = bonds_of(world, creature, tie)
    return next((bond for bond in its if bond.victim.actor_id == victim.actor_id), None)


def tie_victim(play: Play, creature: Subject, victim: Subject, tie: Tie, effect: Scalar) -> None:
    """Tie a victim to a creature, and set the tie's effect."""
    end_lapsed_ties(play)
    if not bond_between(play, creature, victim, tie):
        # Whoever reads the creature's sheet reads this line.
        name = "?" if victim.require_token().name_hidden else victim.name
        play.give(creature, name, Prey(tie=tie, victim=victim.token_id))
    play.edit(victim, **{_EFFECTS[tie][0]: effect})


def end_lapsed_ties(play: Play) -> None:
    """End the ties that no longer hold, with their effects."""
    lasting = list(_bonds(play))
    kept = {(bond.creature.actor_id, bond.prey.id) for bond in lasting}
    for creature in play.actors(Creature):
        for prey in creature.sheet.items(Prey):
            if prey.victim and (creature.actor_id, prey.id) not in kept:
                _untie(play, creature, prey)
    suffered = {(bond.victim.actor_id, bond.prey.tie) for bond in lasting}
    for who in all_beings(play):
        for tie, (field, blank) in _EFFECTS.items():
            if getattr(who.sheet, field) != blank and (who.actor_id, tie) not in suffered:
                play.edit(who, **{field: blank})


def _untie(play: Play, creature: Subject, prey: Prey) -> None:
    """End a tie. Strength (Force) lost in a struggle comes back, except against a proteus."""
    play.discard(creature, prey)
    if prey.tie == "hold" and creature.read(Creature).nature != "proteus":
        if (victim := play.token_subject(prey.victim)) and isinstance(victim.sheet, Being):
            play.edit(victim, strength_lost=0)
        if not bonds_of(play, creature, "hold"):
            play.edit(creature, strength_lost=0)


def _bonds(world: World) -> Iterator[Bond]:
    for owner in world.actors(Creature):
        for prey in owner.sheet.items(Prey):
            victim = world.token_subject(prey.victim)
            if victim and isinstance(victim.sheet, Being):
                token_ids = (
                    t.id
                    for t in world.tokens(victim.require_token().scene)
                    if t.actor == owner.actor_id
                )
                creature = world.token_subject(next(token_ids, None))
                if creature and _lasts(world, bond := Bond(creature, victim, prey)):
                    yield bond


def _lasts(world: World, bond: Bond) -> bool:
    sheet, (field, blank) = bond.victim.read(Being), _EFFECTS[bond.prey.tie]
    if bond.creature.is_out or getattr(sheet, field) == blank:
        return False
    if bond.prey.tie == "pain":
        return sheet.will_left > 0 and in_siren_range(world, bond.creature, bond.victim)
    return True
