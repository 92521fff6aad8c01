"""Seizing a prey (saisie), then squeezing it, swallowing it or letting it go."""

from tabard.rules import Act, Line, Mark, Plan, Play, Refusal, combine, say, word
from tabard.systems.polaris.action_kinds import aimed_action, creature_action
from tabard.systems.polaris.combat.attacks import plan_attack_test
from tabard.systems.polaris.combat.damage import plan_impact
from tabard.systems.polaris.combat.encounter import on_turn, require_reach
from tabard.systems.polaris.combat.weapon_damage import plan_weapon_damage
from tabard.systems.polaris.creatures.crushing import crush_damage, max_crush_damage
from tabard.systems.polaris.creatures.victims import (
    Bond,
    bond_between,
    end_lapsed_ties,
    is_tied,
    tie_victim,
)
from tabard.systems.polaris.resolution import DifficultyChoice
from tabard.systems.polaris.sheets.base import Being
from tabard.systems.polaris.sheets.creatures import Creature, Prey
from tabard.systems.polaris.sheets.gear import Weapon


def _require_hold(act: Act) -> Bond:
    if (bond := bond_between(act.world, act.subject, act.target, "hold")) is None:
        raise Refusal("target_unfit", name=act.target.name)
    return bond


def _require_prey(act: Act, *, able: bool) -> Prey:
    """Return the sheet's line for the held target, or refuse.

    A dying victim is still held; a swallowed victim no longer is.
    """
    if not able:
        raise Refusal("subject_unfit", name=act.subject.name)
    bond = _require_hold(act)
    if act.target.read(Being).grip != "held":
        raise Refusal("target_unfit", name=act.target.name)
    return bond.prey


@creature_action("seize", glyph="paw")
def seize(act: Act, form: DifficultyChoice) -> Plan:
    who, target, sheet = act.subject, act.target, act.subject.read(Creature)
    if not (sheet.crushes or sheet.swallows or sheet.frenzied or sheet.nature == "proteus"):
        raise Refusal("subject_unfit", name=who.name)
    if is_tied(act.world, target, "hold"):
        raise act.refusal("already_held", name=target.name)
    if not sheet.strength_left:
        raise act.refusal("no_strength", name=who.name)
    require_reach(act)
    test = plan_attack_test(act, form)

    def resolve(play: Play) -> None:
        result = test.roll(play)
        if result.success:
            tie_victim(play, who, target, "hold", "held")
        play.tell(
            say("seizes", who=who, target=target),
            *result.lines(modifier=False),
            Line(say("is_held", target=target), tone="heading") if result.success else None,
            marks=[Mark("clash" if result.success else "miss", who, target, who.team)],
        )

    return on_turn(act, Plan(resolve, test.chance))


@creature_action("squeeze", glyph="waves", friendly=True)
def squeeze(act: Act, form: DifficultyChoice) -> Plan:
    who, target, sheet = act.subject, act.target, act.subject.read(Creature)
    prey, scale = _require_prey(act, able=sheet.crushes), target.read(Being).damage_scale
    test = plan_attack_test(act, form)
    turn = act.number("turn", prey.turns + 1).within(1)
    force = act.number("force", who.number(sheet.attribute("strength"))).within(0)
    bonus = act.number("damage_bonus", who.number(sheet.bonus_at(scale)), signed=True)
    impact = plan_impact(act, target)

    def resolve(play: Play) -> None:
        result, title = test.roll(play), say("squeezes", who=who, target=target)
        lines = result.lines(modifier=not sheet.has_operator)
        if sheet.has_operator and result.verdict.is_fumble:
            play.edit(who, broken=True)
            end_lapsed_ties(play)
            play.tell(title, *lines, Line(say("breaks_down", who=who), tone="heading"))
            return
        play.edit(who, prey, turns=turn.value)
        modifier = 0 if sheet.has_operator else result.modifier
        damage = combine(
            lambda f, t, b, m: crush_damage(f, t, scale, b, m), force, turn, bonus, modifier
        )
        cap = combine(lambda f, b: max_crush_damage(f, scale, b), force, bonus).called("cap")
        scaled = say("pressure", scale=word(f"scale.{scale}"))
        play.tell(
            title,
            *lines,
            Line(scaled, [turn, force, cap], secret=target.secret),
            *impact.land(play, damage, [damage.called("damage")]),
            marks=[Mark("clash", who, target, who.team)],
        )

    return on_turn(act, Plan(resolve), spending=target.token_id)


@creature_action("swallow", glyph="skull", friendly=True)
def swallow(act: Act, form: DifficultyChoice) -> Plan:
    who, target = act.subject, act.target
    _require_prey(act, able=who.read(Creature).swallows)
    jaws = next((weapon for weapon in who.sheet.items(Weapon) if weapon.kind == "melee"), None)
    test, strike = plan_attack_test(act, form, jaws), jaws and plan_weapon_damage(act, jaws)

    def resolve(play: Play) -> None:
        result = test.roll(play)
        lines = result.lines()
        if strike:
            strike.count_frenzy(play)
        if result.success:
            lines += strike.land(play, result.modifier) if strike else ()
            play.edit(target, grip="swallowed")
        ending = say("is_swallowed" if result.success else "still_held", target=target)
        play.tell(say("swallows", who=who, target=target), *lines, Line(ending, tone="heading"))

    return on_turn(act, Plan(resolve, test.chance))


@aimed_action("release", glyph="feather", sheets=(Creature,), friendly=True, at_once=True)
def release(act: Act) -> Plan:
    _require_hold(act)

    def resolve(play: Play) -> None:
        play.edit(act.target, grip="free")
        end_lapsed_ties(play)
        play.tell(say("releases", who=act.subject, target=act.target))

    return Plan(resolve)
