"""The attack action (attaque), which is one test. A single shot has no penalty."""

from math import ceil

from tabard.rules import Act, Mark, Plan, Play, say
from tabard.systems.polaris.action_kinds import combat_action
from tabard.systems.polaris.combat.encounter import on_turn, require_reach
from tabard.systems.polaris.combat.weapon_damage import plan_weapon_damage
from tabard.systems.polaris.creatures.victims import bond_between
from tabard.systems.polaris.resolution import DifficultyChoice, PlannedTest, plan_test
from tabard.systems.polaris.scores import score_for, skill_score, with_edge
from tabard.systems.polaris.sheets.creatures import BEINGS
from tabard.systems.polaris.sheets.gear import Weapon
from tabard.systems.polaris.sheets.skills import Skill


def plan_attack_test(act: Act, form: DifficultyChoice, weapon: Weapon | None = None) -> PlannedTest:
    """Plan the test to hit with a weapon. With no weapon, it is a bare melee test."""
    who = act.subject
    if skill := weapon and who.sheet.item(Skill, weapon.skill):
        score = skill_score(act, skill)
    else:
        score = score_for(act, weapon.kind if weapon else "melee")
    return plan_test(act, with_edge(who, score).plus(form.term))


@combat_action("attack", glyph="crosshair", item=Weapon, target="token", targets=BEINGS)
def attack(act: Act, form: DifficultyChoice) -> Plan:
    who, target, weapon = act.subject, act.target, act.item(Weapon)
    melee = weapon.kind == "melee"
    held = melee and bond_between(act.world, who, target, "hold") is not None
    if not melee and (metres := act.world.metres(who, target)) > weapon.range:
        raise act.refusal("out_of_range", metres=ceil(metres), limit=weapon.range)
    if melee and not held:
        require_reach(act)
    test, strike = plan_attack_test(act, form, weapon), plan_weapon_damage(act, weapon)

    def resolve(play: Play) -> None:
        result = test.roll(play)
        lands = result.success or held
        strike.count_frenzy(play)
        play.tell(
            say("attacks", who=who, target=target, weapon=weapon.name),
            say("cannot_miss") if held else None,
            *result.lines(),
            *(strike.land(play, result.modifier) if lands else ()),
            marks=[
                Mark(("clash" if melee else "shot") if lands else "miss", who, target, who.team)
            ],
        )

    aim = [Mark("arrow", who, target, who.team)]
    return on_turn(act, Plan(resolve, None if held else test.chance, aim))
