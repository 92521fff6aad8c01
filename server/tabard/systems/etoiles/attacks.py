"""One character's attack on another, by Strength (FOR) in melee and Agility (AGI) at range."""

from tabard.rules import Act, Line, Mark, Plan, Play, action, forms, say
from tabard.systems.etoiles import criticals
from tabard.systems.etoiles.characters import Character, require_able
from tabard.systems.etoiles.damage import Impact
from tabard.systems.etoiles.hit_locations import LocationRoll, ask_spot
from tabard.systems.etoiles.items import Skill, Weapon
from tabard.systems.etoiles.resolution import DifficultyChoice, plan_test
from tabard.systems.etoiles.settings import HouseRules


class AttackOptions(DifficultyChoice):
    """The form of an attack: its difficulty, and whether it is aimed or non-lethal."""

    aimed: bool = forms.switch()
    non_lethal: bool = forms.switch()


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
    rules = act.world.settings(HouseRules)
    melee, skill = weapon.range == "melee", sheet.item(Skill, weapon.skill)
    if melee and who.steps_to(victim) > rules.melee_reach:
        raise act.refusal("out_of_reach", name=victim.name)
    aim = resistance = None
    if form.aimed and melee:
        # An aimed blow (coup porté) needs an AGI test first from someone without the skill.
        if known := sheet.skills("aimed_blow"):
            skill = known[0]
        else:
            aim = plan_test(act, who, "agility", form.difficulty, role="aim")
    penalty = rules.restraint_penalty * (not weapon.stuns)
    restraint = [act.number("restraint", -penalty, signed=True)] if form.non_lethal else []
    strike = plan_test(
        act, who, "force" if melee else "agility", form.difficulty, skill=skill, extra=restraint
    )
    damage = act.die("damage", weapon.damage, of=who, any_value=True)
    armour = act.number("armour", victim.number(victim.read(Character).protection), decisive=False)
    location = LocationRoll.prepare(act)
    if form.aimed and melee:
        resistance = plan_test(act, victim, "resistance", role="target", decisive=False)
    impact = Impact(
        victim, damage, armour, resistance, lethal=not (form.non_lethal or weapon.stuns)
    )

    def resolve(play: Play) -> None:
        lines: list[Line] = []
        for test in filter(None, (aim, strike)):
            result = test.roll(play)
            lines += [*result.lines(), *criticals.apply_critical(play, result, weapon)]
            if not result.succeeds:
                break
        else:
            located = location if form.aimed or result.is_critical else None
            suffered, zone = impact.inflict(play, located, critical=result.is_critical)
            lines += suffered
            if zone:
                ask_spot(play, who, victim, zone)
        title = say("attacks", who=who, victim=victim, weapon=weapon.name)
        play.tell(title, *lines, marks=[Mark("shot" if result.succeeds else "miss", who, victim)])

    chance = strike.chance * (aim.chance if aim else 1)
    return Plan(resolve, chance, [Mark("arrow", who, victim, dashed=True)])
