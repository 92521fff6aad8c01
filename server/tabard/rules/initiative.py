"""Ranks an encounter's fighters by rolling a formula for each."""

from collections.abc import Callable

from tabard.engine.grouping import group_by
from tabard.rules.acts import Act, Plan
from tabard.rules.play import Play
from tabard.rules.sayings import Line, say
from tabard.rules.secrets import Number
from tabard.rules.sheets import word
from tabard.rules.subjects import Subject, combatant_record


def rolled_initiative(act: Act, formula_of: Callable[[Subject], str]) -> Plan:
    """Plan a roll of initiative in which the highest goes first, for `Fight.initiative`.

    A group rolls once, with its first member's formula.
    """
    slots = group_by(
        act.subjects, lambda who: combatant_record(who).slot if who.is_fighter else who.name
    )
    dice = {
        slot: act.die(
            f"initiative {slot}",
            formula_of(first),
            of=first,
            label=word("figure.initiative_of", name=first.mention),
            any_value=True,
        )
        for slot, (first, *_) in slots.items()
    }

    def resolve(play: Play) -> None:
        rolled = {slot: die.roll(play).called("initiative") for slot, die in dice.items()}
        order = sorted(slots, key=lambda slot: -_exact_total(rolled[slot]))
        play.rank(
            [(member, _exact_total(rolled[slot])) for slot in order for member in slots[slot]]
        )
        play.tell(
            say("figure.initiative"),
            *(_initiative_line(slots[slot], rolled[slot]) for slot in order),
        )

    return Plan(resolve)


def _exact_total(number: Number) -> float:
    """Return a roll's total with its fraction, which is how some games break ties."""
    return number.roll.total if number.roll else number.value


def _initiative_line(members: list[Subject], rolled: Number) -> Line:
    """Make a group's line, which shows a typed number as such and not as a roll of no dice."""
    if not rolled.faces and _exact_total(rolled) == rolled.value:
        rolled = rolled.model_copy(update={"roll": None})
    listing = tuple(part for member in members for part in member.listing)
    return Line(say("plain", text=members), [rolled], secret=listing)
