"""The hacker's turn: a duel with the security (duel d'ordinateurs), or a go at the alarm."""

from typing import Literal

from tabard.rules import (
    Act,
    Encounter,
    Form,
    Line,
    Mark,
    Plan,
    Play,
    Refusal,
    Subject,
    forms,
    prompt,
    say,
    word,
)
from tabard.systems.polaris.intrusion.runs import (
    Host,
    amend_run,
    fall,
    find_host,
    host_of,
    intruders,
    run_of,
)
from tabard.systems.polaris.oppositions import Opposition
from tabard.systems.polaris.scores import score_for
from tabard.systems.polaris.trials import half, plan_side, plan_trial

Move = Literal["duel", "alarm", "explore", "leave"]
SECURITY = word("meter.security")


class Choice(Form):
    move: Move = forms.choice("explore")


def ask_moves(play: Play, encounter: Encounter) -> None:
    if host := find_host(play, encounter):
        for hacker in intruders(play, encounter):
            # From now on, a change to their sheet does not refill their levels.
            amend_run(play, hacker)
            moves = _moves(hacker, host)
            unnoticed = "alarm" in moves and not host.defences.sounded
            play.ask(
                "intrude",
                hacker,
                say(f"exposed.{run_of(hacker).exposed}"),
                default=Choice(move="alarm" if unnoticed else moves[0]),
                choices={"move": {str(move): word(f"move.{move}") for move in moves}},
                encounter=encounter,
            )


def _moves(hacker: Subject, host: Host) -> list[Move]:
    possible: dict[Move, bool] = {
        "duel": not run_of(hacker).offensive.is_spent,
        "alarm": not host.defences.alarm.is_spent,
        "explore": True,
        "leave": True,
    }
    return [move for move, holds in possible.items() if holds]


@prompt("intrude")
def intrude(act: Act, form: Choice) -> Plan:
    who, host = act.subject, host_of(act.world, act.encounter)
    if who.is_out and form.move != "leave":
        raise Refusal("subject_out", name=who.name)
    if form.move not in _moves(who, host):
        raise act.refusal("alarm_disabled")
    if form.move == "duel":
        return _duel(act, host)
    if form.move == "alarm":
        return _silence(act, host)

    def resolve(play: Play) -> None:
        amend_run(play, who, exit="left" if form.move == "leave" else None)
        play.tell(say(f"moved.{form.move}", who=who))

    return Plan(resolve)


def _duel(act: Act, host: Host) -> Plan:
    who, program = act.subject, run_of(act.subject).offensive
    score = score_for(act.world, who, "hacking").plus(half("program", who.number(program.left)))
    duel = Opposition(plan_trial(act, score), plan_side(act, "security", SECURITY, host.score))

    def resolve(play: Play) -> None:
        clash = duel.roll(play)
        lines, marks = clash.lines(who, SECURITY), []
        if clash.won:
            security = host.defences.security.worn(clash.modifier.value)
            host.amend(play, security=security)
            lines.append(fall("security", host.defences.security, security, host.secret))
            marks.append(Mark("shot", who, host.computer, who.team))
        elif clash.lost:
            left = program.worn(clash.modifier.value)
            amend_run(play, who, offensive=left, exit="ejected" if left.is_spent else None)
            lines.append(fall("offensive", program, left, who.secret))
            lines += [Line(say("is_ejected", who=who), tone="bad")] * left.is_spent
            marks.append(Mark("shot", host.computer, who, host.computer.team))
        play.tell(say("moved.duel", who=who), *lines, marks=marks)

    return Plan(resolve, duel.chance)


def _silence(act: Act, host: Host) -> Plan:
    """The only case in which the net margin itself comes off, rather than its modifier."""
    who, score = act.subject, score_for(act.world, act.subject, "hacking")
    duel = Opposition(plan_trial(act, score), plan_side(act, "security", SECURITY, host.score))

    def resolve(play: Play) -> None:
        clash = duel.roll(play)
        alarm = host.defences.alarm.worn(clash.lead.value if clash.won else 0)
        host.amend(play, alarm=alarm)
        if alarm.is_spent:
            play.relieve(host.computer, "alarm")
        play.tell(
            say("moved.alarm", who=who),
            *clash.lines(who, SECURITY, modifier=False),
            fall("alarm", host.defences.alarm, alarm, host.secret),
            Line(say("alarm.disabled"), tone="good") if alarm.is_spent else None,
            marks=[Mark("shot" if clash.won else "miss", who, host.computer, who.team)],
        )

    return Plan(resolve, duel.chance)
