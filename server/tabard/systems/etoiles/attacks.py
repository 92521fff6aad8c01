"""One character's attack on another, by Strength (FOR) in melee and Agility (AGI) at range."""

from dataclasses import dataclass
from fractions import Fraction

from tabard.rules import Act, Form, Line, Mark, Plan, Play, action, forms, say
from tabard.systems.etoiles import criticals, resolution
from tabard.systems.etoiles.characters import Character, require_able
from tabard.systems.etoiles.damage import Impact
from tabard.systems.etoiles.hit_locations import LocationRoll, ask_spot
from tabard.systems.etoiles.items import Skill, Weapon
from tabard.systems.etoiles.resolution import Difficulty, PlannedTest
from tabard.systems.etoiles.settings import HouseRules


class AttackOptions(Form):
    """The form of an attack: its difficulty, and whether it is aimed or non-lethal."""

    difficulty: Difficulty = forms.choice("normal")
    aimed: bool = forms.switch()
    non_lethal: bool = forms.switch()


@dataclass(frozen=True, slots=True)
class _Attack:
    weapon: Weapon
    aimed: bool
    aim: PlannedTest | None
    """The AGI test that an aimed blow (coup porté) needs from someone without the skill."""
    strike: PlannedTest
    impact: Impact
    location: LocationRoll

    @property
    def chance(self) -> Fraction:
        return self.strike.chance * (self.aim.chance if self.aim else 1)

    def resolve(self, play: Play) -> None:
        who, victim, lines = self.strike.subject, self.impact.victim, list[Line]()
        for test in filter(None, (self.aim, self.strike)):
            result = test.roll(play)
            lines += [*result.lines(), *criticals.apply_critical(play, result, self.weapon)]
            if not result.succeeds:
                break
        else:
            location = self.location if self.aimed or result.is_critical else None
            suffered, zone = self.impact.inflict(play, location, critical=result.is_critical)
            lines += suffered
            if zone:
                ask_spot(play, who, victim, zone)
        title = say("attacks", who=who, victim=victim, weapon=self.weapon.name)
        play.tell(title, *lines, marks=[Mark("shot" if result.succeeds else "miss", who, victim)])


@action(
    "attack",
    glyph="sword",
    sheets=(Character,),
    item=Weapon,
    target="token",
    targets=(Character,),
    encounter="combat",
    on_turn=True,
    outside=True,
    at_once=True,
)
def attack(act: Act, form: AttackOptions) -> Plan:
    who, victim, sheet, weapon = act.subject, act.target, require_able(act), act.item(Weapon)
    if weapon.state != "ready":
        raise act.refusal("weapon_not_ready", name=weapon.name)
    melee, skill = weapon.range == "melee", sheet.item(Skill, weapon.skill)
    if melee and who.steps_to(victim) > act.world.settings(HouseRules).melee_reach:
        raise act.refusal("out_of_reach", name=victim.name)
    aim = resistance = None
    if form.aimed and melee:
        if known := sheet.skills("aimed_blow"):
            skill = known[0]
        else:
            aim = resolution.plan_test(act, who, "agility", form.difficulty, role="aim")
    penalty = act.world.settings(HouseRules).restraint_penalty * (not weapon.stuns)
    restraint = [act.number("restraint", -penalty, signed=True)] if form.non_lethal else []
    strike = resolution.plan_test(
        act, who, "force" if melee else "agility", form.difficulty, skill=skill, extra=restraint
    )
    damage = act.die("damage", weapon.damage, of=who, any_value=True)
    armour = act.number("armour", victim.number(victim.read(Character).protection), decisive=False)
    location = LocationRoll.prepare(act)
    if form.aimed and melee:
        resistance = resolution.plan_test(act, victim, "resistance", role="target", decisive=False)
    impact = Impact(
        victim, damage, armour, resistance, lethal=not (form.non_lethal or weapon.stuns)
    )
    planned = _Attack(weapon, form.aimed, aim, strike, impact, location)
    return Plan(planned.resolve, planned.chance, [Mark("arrow", who, victim, dashed=True)])
