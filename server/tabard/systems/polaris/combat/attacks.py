"""An attack (attaque): one test. A single shot has no penalty."""

from math import ceil

from tabard.rules import Act, Line, Mark, Plan, Play, say
from tabard.systems.polaris.combat.strikes import plan_strike
from tabard.systems.polaris.combat.turns import combat_action, on_turn, require_reach
from tabard.systems.polaris.creatures.bonds import bond_between
from tabard.systems.polaris.scores import score_for, skill_score, with_edge
from tabard.systems.polaris.sheets.creatures import BEINGS
from tabard.systems.polaris.sheets.gear import Weapon
from tabard.systems.polaris.sheets.skills import Skill
from tabard.systems.polaris.trials import Rated, Trial, plan_trial


def plan_attack(act: Act, form: Rated, weapon: Weapon | None = None) -> Trial:
    """With no weapon, it is a bare melee test."""
    who = act.subject
    if skill := weapon and who.sheet.item(Skill, weapon.skill):
        score = skill_score(act.world, who, skill)
    else:
        score = score_for(act.world, who, weapon.kind if weapon else "melee")
    return plan_trial(act, with_edge(who, score).plus(form.term))


@combat_action(
    "attack", glyph="crosshair", sheets=BEINGS, item=Weapon, target="token", targets=BEINGS
)
def attack(act: Act, form: Rated) -> Plan:
    who, target, weapon = act.subject, act.target, act.item(Weapon)
    melee = weapon.kind == "melee"
    held = melee and bond_between(act.world, who, target, "hold") is not None
    if not melee and (metres := act.world.metres(who, target)) > weapon.range:
        raise act.refusal("out_of_range", metres=ceil(metres), limit=weapon.range)
    if melee and not held:
        require_reach(act)
    trial, strike = plan_attack(act, form, weapon), plan_strike(act, weapon)

    def resolve(play: Play) -> None:
        result = trial.roll(play)
        lands = result.success or held
        strike.rage(play)
        play.tell(
            say("attacks", who=who, target=target, weapon=weapon.name),
            Line(say("cannot_miss")) if held else None,
            *result.lines(),
            *(strike.land(play, result.modifier) if lands else ()),
            marks=[
                Mark(("clash" if melee else "shot") if lands else "miss", who, target, who.team)
            ],
        )

    aim = [Mark("arrow", who, target, who.team)]
    return on_turn(act, Plan(resolve, None if held else trial.chance, aim))
