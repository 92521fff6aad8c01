"""Taking damage (dommages): the hit's location, the armour, and the wound."""

from collections.abc import Sequence
from dataclasses import dataclass

from tabard.rules import (
    Act,
    Die,
    Form,
    Line,
    Number,
    Plan,
    Play,
    Subject,
    action,
    band_of,
    forms,
    say,
    word,
)
from tabard.systems.polaris.combat.encounter import wound_secret
from tabard.systems.polaris.creatures.diseases import infect
from tabard.systems.polaris.creatures.victims import end_lapsed_ties
from tabard.systems.polaris.resolution import D20, penalty_term
from tabard.systems.polaris.sheets.base import Being, wound_field
from tabard.systems.polaris.sheets.creatures import BEINGS, Creature
from tabard.systems.polaris.sheets.wounds import UNHURT, WOUNDS


@dataclass(frozen=True, slots=True)
class Impact:
    """Damage about to land on a victim, with the location die and the armour."""

    victim: Subject
    location: Die
    armour: Number
    """The armour's protection, as a negative term."""
    contagious: bool

    def land(self, play: Play, damage: Number, terms: Sequence[Number]) -> list[Line]:
        """Wound the victim, and return the card's lines. `terms` only explain the damage."""
        face, sheet = self.location.roll(play), play.fresh(self.victim).read(Being)
        location, taken = band_of(sheet.locations, face.value), damage + self.armour
        degree, field = WOUNDS.at(taken.value), wound_field(location)
        worst = WOUNDS.worst([degree.key, getattr(sheet, field)])
        victim = play.edit(self.victim, **{field: worst.key})
        end_lapsed_ties(play)
        struck = say(
            "struck",
            location=word(f"field.{field}"),
            damage=taken.map(lambda points: max(points, 0)),
        )
        wound = say("no_wound") if degree == UNHURT else say("plain", text=degree.label)
        return [
            Line(struck, [face, *terms, self.armour], apart=True),
            Line(wound, tone="heading", secret=wound_secret(play, victim)),
            *(infect(play, victim, degree) if self.contagious else ()),
        ]


def plan_impact(act: Act, victim: Subject, *, armoured: bool = True) -> Impact:
    protection = victim.number(victim.read(Being).protection * armoured)
    armour = act.number("armour", penalty_term("armour", protection), signed=True, decisive=False)
    striker = act.subject.sheet
    contagious = victim is not act.subject and isinstance(striker, Creature) and striker.contagious
    return Impact(victim, act.die("location", D20), armour, contagious)


class DirectDamage(Form):
    """The form that gives the formula of damage that comes from no attack."""

    damage: str = forms.formula("2d10")
    armoured: bool = forms.switch(True)


@action("hurt", glyph="drop", sheets=BEINGS, gm_only=True, even_out=True)
def hurt(act: Act, form: DirectDamage) -> Plan:
    """Deal damage from a fall, a blast, or anything else that the GM rules."""
    die = act.die("damage", form.damage, any_value=True)
    impact = plan_impact(act, act.subject, armoured=form.armoured)

    def resolve(play: Play) -> None:
        damage = die.roll(play)
        play.tell(say("is_hurt", who=act.subject), *impact.land(play, damage, [damage]))

    return Plan(resolve)
