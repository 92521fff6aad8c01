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
from tabard.systems.etoiles.battle.armies import Battlefield
from tabard.systems.etoiles.battle.muster import enrol

_USUAL_EXTENSION = 3


def close_round(play: Play, encounter: Encounter) -> None:
    """When time is up the GM has the last word, since an ended battle cannot be extended."""
    field = Battlefield(play, encounter)
    _report(play, field)
    if reason := _time_up(field):
        play.ask("time_up", None, reason, encounter=encounter)


def watch(play: Play, encounter: Encounter) -> None:
    field = Battlefield(play, encounter)
    enrol(play, field)
    if not all(map(field.standing, field.teams)):
        _end(play, field, say("ending.rout"))


def conclude(play: Play, encounter: Encounter) -> None:
    _end(play, Battlefield(play, encounter), say("ending.stopped"))


def chart(field: Battlefield) -> Chart:
    series = {team: [point[team] for point in field.battle.strengths] for team in field.teams}
    return Chart(say("battle.chart"), series)


def _time_up(field: Battlefield) -> Saying | None:
    if field.encounter.round >= field.last_round:
        return say("ending.rounds", rounds=field.encounter.round)
    if field.battle.quiet >= field.rules.quiet_rounds:
        return say("ending.quiet", rounds=field.battle.quiet)
    return None


def _report(play: Play, field: Battlefield) -> None:
    play.happened("battle.round_resolved")
    field.update(
        play,
        strengths=(*field.battle.strengths, {team: field.strength(team) for team in field.teams}),
        quiet=0 if field.round.moved or field.round.losses else field.battle.quiet + 1,
        modifiers=tuple(one for one in field.battle.modifiers if one.lasting),
    )
    lines = [line for team in field.teams for line in _account(field, team)]
    play.tell(say("report.title", round=field.encounter.round), *lines)


def _account(field: Battlefield, team: str) -> Iterator[Line]:
    strength, lost = field.strength(team), field.losses(team)
    yield Line(
        say("report.side", side=field.name(team), strength=strength, lost=lost), tone="heading"
    )
    losses = field.round.losses
    hurt = [troop for troop in field.army(team) if troop.id in losses]
    if held := [troop.subject for troop in hurt if troop.stands]:
        each = [say("report.loss", who=one, loss=one.gauge(losses[one.place.id])) for one in held]
        yield Line(say("plain", text=each))
    if routed := [troop.subject for troop in hurt if not troop.stands]:
        yield Line(say("report.routed", who=routed), tone="bad")


def _end(play: Play, field: Battlefield, reason: Saying) -> None:
    """The greater remaining strength wins."""
    number = field.encounter.round
    if field.encounter.phase != "tactics" and len(field.battle.strengths) <= number:
        _report(play, field)
    left = {team: sum(one.sheet.strength for one in field.standing(team)) for team in field.teams}
    behind, ahead = sorted(field.teams, key=left.__getitem__)
    drawn = left[behind] == left[ahead]
    verdict = say("battle.drawn") if drawn else say("battle.won", side=field.name(ahead))
    play.finish(field.encounter, verdict)
    final = {team: field.strength(team) for team in field.teams}
    field.update(play, strengths=(*field.battle.strengths[:-1], final))
    sides = (
        say("battle.side", side=field.name(team), strength=final[team]) for team in field.teams
    )
    play.tell(verdict, reason, *sides, chart=chart(field))


def _extend(play: Play, field: Battlefield, rounds: int) -> None:
    last = max(field.last_round, field.encounter.round) + rounds
    field.update(play, extension=last - field.rules.most_rounds, quiet=0)
    play.tell(say("overridden.title"), say("battle.extended", last=last))


class LastWord(Form):
    last_word: Literal["end", "extend"] = forms.choice("end")


@prompt("time_up")
def time_up(act: Act, form: LastWord) -> Plan:
    field = Battlefield(act.world, act.encounter)
    if form.last_word == "extend":
        return Plan(lambda play: _extend(play, field, _USUAL_EXTENSION))
    return Plan(lambda play: _end(play, field, _time_up(field) or say("ending.stopped")))


class Extension(Form):
    rounds: int = forms.integer(_USUAL_EXTENSION, 1, 100)


@action("extend", glyph="flag", encounter="battle", gm_only=True)
def extend(act: Act, form: Extension) -> Plan:
    field = Battlefield(act.world, act.encounter)

    def resolve(play: Play) -> None:
        _extend(play, field, form.rounds)
        if field.encounter.phase == "outcome":
            play.withdraw(field.encounter)

    return Plan(resolve)
