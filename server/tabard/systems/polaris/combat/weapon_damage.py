"""A weapon's damage, with its wielder's bonus and a creature's frenzy (frénésie)."""

from dataclasses import dataclass

from tabard.rules import Act, Die, Line, Number, Play, Subject, combine, say, summed
from tabard.systems.polaris.combat.damage import Impact, plan_impact
from tabard.systems.polaris.creatures.crushing import DIVISORS
from tabard.systems.polaris.settings import HouseRules
from tabard.systems.polaris.sheets.base import Being
from tabard.systems.polaris.sheets.creatures import Creature
from tabard.systems.polaris.sheets.gear import Weapon


@dataclass(frozen=True, slots=True)
class WeaponDamage:
    """A weapon's damage against one victim, ready to roll."""

    striker: Subject
    die: Die
    bonuses: list[Number]
    frenzied: bool
    impact: Impact

    def count_frenzy(self, play: Play) -> None:
        """Count a turn of frenzy, whether or not the attack hits."""
        if self.frenzied:
            play.edit(self.striker, frenzy_turns=self.striker.read(Creature).frenzy_turns + 1)

    def land(self, play: Play, modifier: Number) -> list[Line]:
        """Roll the damage, apply it, and return the card's lines.

        A "?" among the figures would betray a frenzy or a scale, so each has its own line.
        """
        terms, victim = [self.die.roll(play), modifier, *self.bonuses], self.impact.victim
        divisor = victim.number(DIVISORS[victim.read(Being).damage_scale])
        damage = combine(lambda points, by: points // by, summed(terms), divisor)
        traits = [term for term in terms if term.key == "frenzy"]
        common = [term for term in terms if term not in traits]
        traits += [divisor.called("divisor")] if divisor.value > 1 else []
        trait_lines = (
            Line(say(f"trait.{trait.key}"), [trait], secret=trait.secret) for trait in traits
        )
        return [*trait_lines, *self.impact.land(play, damage, common)]


def plan_weapon_damage(act: Act, weapon: Weapon) -> WeaponDamage:
    who, sheet = act.subject, act.subject.read(Being)
    die = act.die("damage", weapon.damage, of=who, any_value=True)
    bonuses, frenzied = {}, False
    if weapon.kind == "melee":
        bonuses["damage_bonus"] = sheet.damage_bonus
        if isinstance(sheet, Creature) and (frenzied := sheet.frenzied):
            gained = sheet.frenzy_turns * act.world.settings(HouseRules).frenzy_step
            bonuses["frenzy"] = min(gained, max(int(die.highest), 0))
    figures = [
        act.number(key, who.number(value), signed=True, decisive=False)
        for key, value in bonuses.items()
    ]
    return WeaponDamage(who, die, figures, frenzied, plan_impact(act, act.target))
