"""Phase 6: the round's report, and the end of the battle."""

from collections.abc import Iterator
from typing import Literal

from tabard.rules import (
    Act,
    Chart,
    Encounter,
    Form,
    Line,
    Plan,
    Play,
    Saying,
    action,
    forms,
    prompt,
    say,
)
from tabard.systems.etoiles.battle.battlefield import Battle
from tabard.systems.etoiles.battle.start import enrol, strength_lines

_USUAL_EXTENSION = 3


def close_round(play: Play, encounter: Encounter) -> None:
    """Report the round, and ask the GM what to do if time is up.

    The GM decides, since an ended battle cannot be extended.
    """
    battle = Battle(play, encounter)
    _report(play, battle)
    if reason := _time_up(battle):
        play.ask("time_up", None, reason, encounter=encounter)


def end_if_routed(play: Play, encounter: Encounter) -> None:
    """Take in any units that have joined, and end the battle if a side has none standing."""
    battle = Battle(play, encounter)
    enrol(play, battle)
    if not all(map(battle.standing, battle.teams)):
        _end(play, battle, say("ending.rout"))


def conclude(play: Play, encounter: Encounter) -> None:
    """End a battle that the GM stops."""
    _end(play, Battle(play, encounter), say("ending.stopped"))


def chart(battle: Battle) -> Chart:
    """Return the chart of both sides' strength, round by round."""
    series = {team: [point[team] for point in battle.state.strengths] for team in battle.teams}
    return Chart(say("battle.chart"), series)


def _time_up(battle: Battle) -> Saying | None:
    if battle.encounter.round >= battle.last_round:
        return say("ending.rounds", rounds=battle.encounter.round)
    if battle.state.quiet >= battle.rules.quiet_rounds:
        return say("ending.quiet", rounds=battle.state.quiet)
    return None


def _report(play: Play, battle: Battle) -> None:
    play.happened("battle.round_resolved")
    battle.update(
        play,
        strengths=(*battle.state.strengths, battle.strengths()),
        quiet=0 if battle.round.moved or battle.round.losses else battle.state.quiet + 1,
        modifiers=tuple(modifier for modifier in battle.state.modifiers if modifier.lasting),
    )
    lines = [line for team in battle.teams for line in _side_report(battle, team)]
    play.tell(say("report.title", round=battle.encounter.round), *lines)


def _side_report(battle: Battle, team: str) -> Iterator[Line]:
    strength, lost = battle.strength(team), battle.losses(team)
    yield Line(
        say("report.side", side=battle.name(team), strength=strength, lost=lost), tone="heading"
    )
    losses = battle.round.losses
    hurt = [troop for troop in battle.army(team) if troop.id in losses]
    if held := [troop.subject for troop in hurt if troop.is_standing]:
        each = [
            say("report.loss", who=unit, loss=unit.gauge(losses[unit.token_id])) for unit in held
        ]
        yield Line(say("plain", text=each))
    if routed := [troop.subject for troop in hurt if not troop.is_standing]:
        yield Line(say("report.routed", who=routed), tone="bad")


def _end(play: Play, battle: Battle, reason: Saying) -> None:
    """End the battle. The greater remaining strength wins."""
    number = battle.encounter.round
    if battle.encounter.phase != "tactics" and len(battle.state.strengths) <= number:
        _report(play, battle)
    left = {
        team: sum(troop.sheet.strength for troop in battle.standing(team)) for team in battle.teams
    }
    behind, ahead = sorted(battle.teams, key=left.__getitem__)
    drawn = left[behind] == left[ahead]
    verdict = say("battle.drawn") if drawn else say("battle.won", side=battle.name(ahead))
    play.finish(battle.encounter, verdict)
    battle.update(play, strengths=(*battle.state.strengths[:-1], battle.strengths()))
    play.tell(verdict, reason, *strength_lines(battle), chart=chart(battle))


def _extend(play: Play, battle: Battle, rounds: int) -> None:
    last = max(battle.last_round, battle.encounter.round) + rounds
    battle.update(play, extension=last - battle.rules.most_rounds, quiet=0)
    play.tell(say("overridden.title"), say("battle.extended", last=last))


class TimeUpChoice(Form):
    """The form with which the GM ends or extends a battle whose time is up."""

    last_word: Literal["end", "extend"] = forms.choice("end")


@prompt("time_up")
def time_up(act: Act, form: TimeUpChoice) -> Plan:
    battle = Battle(act.world, act.encounter)
    if form.last_word == "extend":
        return Plan(lambda play: _extend(play, battle, _USUAL_EXTENSION))
    return Plan(lambda play: _end(play, battle, _time_up(battle) or say("ending.stopped")))


class Extension(Form):
    """The form that gives the number of rounds to add to a battle."""

    rounds: int = forms.integer(_USUAL_EXTENSION, 1, 100)


@action("extend", glyph="flag", encounter="battle", gm_only=True)
def extend(act: Act, form: Extension) -> Plan:
    battle = Battle(act.world, act.encounter)

    def resolve(play: Play) -> None:
        _extend(play, battle, form.rounds)
        if battle.encounter.phase == "outcome":
            play.withdraw(battle.encounter)

    return Plan(resolve)
