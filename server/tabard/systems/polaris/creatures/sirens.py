"""The siren (sirène): her pain (Souffrance) and her domination."""

from math import ceil

from tabard.rules import Act, Form, Line, Mark, Plan, Play, Refusal, Subject, forms, say
from tabard.systems.polaris.combat.turns import combat_action, on_turn
from tabard.systems.polaris.contests.extended import remaining
from tabard.systems.polaris.creatures.bonds import bind, bonds_of, in_range, loosen
from tabard.systems.polaris.oppositions import Opposition
from tabard.systems.polaris.scores import attribute_score, score_for
from tabard.systems.polaris.settings import HouseRules
from tabard.systems.polaris.sheets.beings import Being
from tabard.systems.polaris.sheets.creatures import BEINGS, Creature
from tabard.systems.polaris.trials import plan_side, plan_trial


class Wave(Form):
    spreads: bool = forms.switch(True)


def _require_prey(act: Act) -> None:
    siren, target, world = act.subject, act.target, act.world
    if siren.read(Creature).nature != "siren":
        raise Refusal("subject_unfit", name=siren.name)
    if not in_range(world, siren, target):
        limit = world.settings(HouseRules).siren_range
        raise act.refusal("out_of_range", metres=ceil(world.metres(siren, target)), limit=limit)
    if not target.read(Being).will_left:
        raise act.refusal("already_dominated", name=target.name)


@combat_action("torment", glyph="waves", sheets=(Creature,), target="token", targets=BEINGS)
def torment(act: Act, form: Wave) -> Plan:
    _require_prey(act)
    siren = act.subject
    victims = _within_limit(act, [act.target, *(_bystanders(act) if form.spreads else ())])
    trial = plan_trial(act, score_for(act.world, siren, "pain"))

    def resolve(play: Play) -> None:
        result = trial.roll(play)
        lines, pain = result.lines(), result.gain.value
        for victim in victims if pain else ():
            worst = max(pain, play.fresh(victim).read(Being).pain)
            bind(play, siren, victim, "pain", worst)
            lines.append(
                Line(say("suffers", who=victim, pain=victim.number(worst)), tone="heading")
            )
        marks = [Mark("shot" if pain else "miss", siren, one, siren.team) for one in victims]
        play.tell(say("torments", who=siren, targets=victims), *lines, marks=marks)

    aims = [Mark("arrow", siren, one, siren.team) for one in victims]
    return on_turn(act, Plan(resolve, trial.chance_that(lambda verdict: verdict.gain > 0), aims))


def _bystanders(act: Act) -> list[Subject]:
    """The target's side, nearest to them first. Walls are no shelter."""
    world, siren, target = act.world, act.subject, act.target
    placed = filter(None, (world.piece(token.id) for token in world.tokens(target.place.scene)))
    others = (
        one
        for one in placed
        if isinstance(one.sheet, Being) and one.sheet.will_left and not one.is_out
        if one.team == target.team and one.actor.id not in (siren.actor.id, target.actor.id)
        if in_range(world, siren, one) and world.sees(siren.owner, one)
    )
    return sorted(others, key=lambda one: world.cells(target, one))


def _within_limit(act: Act, candidates: list[Subject]) -> list[Subject]:
    """Those who are already in pain count towards her half Volonté."""
    siren = act.subject
    most = (
        act.number("targets", siren.number(siren.read(Being).will // 2), decisive=False)
        .within(0)
        .value
    )
    suffering = {bond.victim.actor.id for bond in bonds_of(act.world, siren, "pain")}
    victims = []
    for one in candidates:
        if one.actor.id in suffering or len(suffering) < most:
            suffering.add(one.actor.id)
            victims.append(one)
    if act.target not in victims:
        raise act.refusal("too_many_victims", limit=most)
    return victims


@combat_action("dominate", glyph="eye", sheets=(Creature,), target="token", targets=BEINGS)
def dominate(act: Act) -> Plan:
    _require_prey(act)
    siren, target, mind = act.subject, act.target, act.target.read(Being)
    duel = Opposition(
        plan_trial(act, attribute_score(act.world, siren, "will", siren.read(Being).will_left)),
        plan_side(act, "rival", target, attribute_score(act.world, target, "will", mind.will_left)),
    )

    def resolve(play: Play) -> None:
        clash = duel.roll(play)
        if drained := min(clash.modifier.value * clash.won, mind.will_left):
            bind(play, siren, target, "domination", mind.will_lost + drained)
            loosen(play)
        left = play.fresh(target).read(Being).will_left
        play.tell(
            say("dominates", who=siren, target=target),
            *clash.lines(siren, target),
            remaining(target, "will", left),
            None if left else Line(say("is_dominated", target=target), tone="heading"),
        )

    return on_turn(act, Plan(resolve, duel.chance))
