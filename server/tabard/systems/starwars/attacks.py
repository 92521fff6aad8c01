"""Attacks on foot: a test against the target's defence (défense), which they may then answer."""

from tabard.rules import Act, Line, Mark, Number, Plan, Play, Refusal, action, combine, say, word
from tabard.systems.starwars.characters import Character, score_terms
from tabard.systems.starwars.combat import require_action, spend_action
from tabard.systems.starwars.defences import Hit, ask_defence
from tabard.systems.starwars.gear import Weapon
from tabard.systems.starwars.ranges import MAX_RANGE, range_modifier, whole_metres
from tabard.systems.starwars.resolution import PlannedTest, plan_test
from tabard.systems.starwars.settings import HouseRules
from tabard.systems.starwars.skills import Skill

_PHASES = {"ranged": "projectiles", "melee": "melee"}


@action(
    "attack",
    glyph="crosshair",
    sheets=(Character,),
    item=Weapon,
    target="token",
    targets=(Character,),
    encounter="combat",
    phases=tuple(_PHASES.values()),
    outside=True,
    at_once=True,
)
def attack(act: Act) -> Plan:
    weapon = act.item(Weapon)
    if act.within and act.within.phase != _PHASES[weapon.kind]:
        raise Refusal("wrong_phase")
    return _plan_attack(act, weapon)


@action(
    "punch",
    glyph="sword",
    sheets=(Character,),
    target="token",
    targets=(Character,),
    encounter="combat",
    phases=("melee",),
    outside=True,
    at_once=True,
)
def punch(act: Act) -> Plan:
    return _plan_attack(act, None)


def _plan_attack_test(act: Act, skill: Skill | None, *, ranged: bool) -> PlannedTest:
    require_action(act)
    score = score_terms(act.subject, "combat", skill)
    if ranged:
        score.append(_range_modifier(act))
    elif act.subject.steps_to(act.target) > act.world.settings(HouseRules).melee_reach:
        raise act.refusal("out_of_reach", name=act.target.name)
    defence = act.target.number(act.target.read(Character).defence)
    return plan_test(act, score, defence.called("defence", signed=True))


def _range_modifier(act: Act) -> Number:
    who = act.subject
    metres = act.number("metres", whole_metres(act.world, who, act.target))
    if metres.value > MAX_RANGE:
        raise act.refusal("out_of_range", metres=metres.value, limit=MAX_RANGE)
    perception = who.number(who.read(Character).perception)
    return combine(range_modifier, metres, perception).called("range", signed=True)


def _damage_bonus(act: Act) -> Number:
    bonus = act.subject.number(act.subject.read(Character).damage_bonus)
    return act.number("damage_bonus", bonus, signed=True, decisive=False)


def _plan_attack(act: Act, weapon: Weapon | None) -> Plan:
    """Plan an attack with a weapon, or else with bare hands."""
    who, ranged = act.subject, weapon is not None and weapon.kind == "ranged"
    skill = who.sheet.item(Skill, weapon.skill) if weapon else None
    test = _plan_attack_test(act, skill, ranged=ranged)
    die = act.die("damage", weapon.damage, of=who, any_value=True) if weapon else None
    bonus = () if ranged else (_damage_bonus(act),)
    target, name = act.target, weapon.name if weapon else word("action.punch")

    def resolve(play: Play) -> None:
        spend_action(play, act)
        result = test.roll(play)
        metres = [act.figures["metres"]] if ranged else []
        landed = Mark("shot" if ranged else "clash", who, target, who.team)
        play.tell(
            say("attacks", who=who, target=target),
            Line(say("plain.weapon", weapon=name), metres),
            *result.lines(),
            marks=[landed if result.success else Mark("miss", who, target, who.team)],
        )
        if result.success:
            damage = (die.roll(play), *bonus) if die else bonus
            hit = Hit(margin=result.margin, ranged=ranged, damage=damage)
            text = say("hit_by", who=who, target=target, weapon=name, margin=result.margin)
            ask_defence(play, target, text, hit, act.within)

    return Plan(resolve, test.chance, [Mark("arrow", who, target, who.team)])
