"""The siren (sirène): her pain (Souffrance) and her domination."""

from math import ceil

from tabard.rules import Act, Form, Line, Mark, Plan, Play, Refusal, Subject, forms, say
from tabard.systems.polaris.action_kinds import creature_action
from tabard.systems.polaris.combat.encounter import on_turn
from tabard.systems.polaris.contests.extended_opposition import remaining_line
from tabard.systems.polaris.creatures.victims import (
    bonds_of,
    end_lapsed_ties,
    in_siren_range,
    tie_victim,
)
from tabard.systems.polaris.opposed_tests import PlannedOpposition
from tabard.systems.polaris.resolution import plan_other_test, plan_test
from tabard.systems.polaris.scores import attribute_score, score_for
from tabard.systems.polaris.settings import HouseRules
from tabard.systems.polaris.sheets.base import Being
from tabard.systems.polaris.sheets.creatures import Creature


class Torment(Form):
    """The form that says whether the siren's pain spreads to the target's side."""

    spreads: bool = forms.switch(True)


def _require_prey(act: Act) -> None:
    siren, target, world = act.subject, act.target, act.world
    if siren.read(Creature).nature != "siren":
        raise Refusal("subject_unfit", name=siren.name)
    if not in_siren_range(world, siren, target):
        limit = world.settings(HouseRules).siren_range
        raise act.refusal("out_of_range", metres=ceil(world.metres(siren, target)), limit=limit)
    if not target.read(Being).will_left:
        raise act.refusal("already_dominated", name=target.name)


@creature_action("torment", glyph="waves")
def torment(act: Act, form: Torment) -> Plan:
    _require_prey(act)
    siren = act.subject
    victims = _within_limit(act, [act.target, *(_bystanders(act) if form.spreads else ())])
    test = plan_test(act, score_for(act, "pain"))

    def resolve(play: Play) -> None:
        result = test.roll(play)
        lines, pain = result.lines(), result.gain.value
        for victim in victims if pain else ():
            worst = max(pain, play.fresh(victim).read(Being).pain)
            tie_victim(play, siren, victim, "pain", worst)
            lines.append(
                Line(say("suffers", who=victim, pain=victim.number(worst)), tone="heading")
            )
        marks = [
            Mark("shot" if pain else "miss", siren, sufferer, siren.team) for sufferer in victims
        ]
        play.tell(say("torments", who=siren, targets=victims), *lines, marks=marks)

    aims = [Mark("arrow", siren, sufferer, siren.team) for sufferer in victims]
    return on_turn(act, Plan(resolve, test.chance_that(lambda verdict: verdict.gain > 0), aims))


def _bystanders(act: Act) -> list[Subject]:
    """List the target's side, the nearest to them first. Walls are no shelter."""
    world, siren, target = act.world, act.subject, act.target
    placed = filter(
        None,
        (world.token_subject(token.id) for token in world.tokens(target.require_token().scene)),
    )
    others = (
        other
        for other in placed
        if isinstance(other.sheet, Being) and other.sheet.will_left and not other.is_out
        if other.team == target.team and other.actor_id not in (siren.actor_id, target.actor_id)
        if in_siren_range(world, siren, other) and world.sees(siren.owner, other)
    )
    return sorted(others, key=lambda other: world.cells(target, other))


def _within_limit(act: Act, candidates: list[Subject]) -> list[Subject]:
    """Keep as many victims as half the siren's Will (Volonté), counting those already in pain."""
    siren = act.subject
    limit = (
        act.number("targets", siren.number(siren.read(Being).will // 2), decisive=False)
        .within(0)
        .value
    )
    suffering = {bond.victim.actor_id for bond in bonds_of(act.world, siren, "pain")}
    victims = []
    for candidate in candidates:
        if candidate.actor_id in suffering or len(suffering) < limit:
            suffering.add(candidate.actor_id)
            victims.append(candidate)
    if act.target not in victims:
        raise act.refusal("too_many_victims", limit=limit)
    return victims


@creature_action("dominate", glyph="eye")
def dominate(act: Act) -> Plan:
    _require_prey(act)
    siren, target, mind = act.subject, act.target, act.target.read(Being)
    duel = PlannedOpposition(
        plan_test(act, attribute_score(act, siren, "will", siren.read(Being).will_left)),
        plan_other_test(act, "rival", target, attribute_score(act, target, "will", mind.will_left)),
    )

    def resolve(play: Play) -> None:
        opposed = duel.roll(play)
        if drained := min(opposed.modifier.value * opposed.won, mind.will_left):
            tie_victim(play, siren, target, "domination", mind.will_lost + drained)
            end_lapsed_ties(play)
        left = play.fresh(target).read(Being).will_left
        play.tell(
            say("dominates", who=siren, target=target),
            *opposed.lines(siren, target),
            remaining_line(target, "will", left),
            None if left else Line(say("is_dominated", target=target), tone="heading"),
        )

    return on_turn(act, Plan(resolve, duel.chance))
