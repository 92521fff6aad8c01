"""The hacker's turn: a duel with the security (duel d'ordinateurs), or an attack on the alarm."""

from typing import Literal

from tabard.rules import (
    Act,
    Encounter,
    Form,
    Line,
    Mark,
    Number,
    Plan,
    Play,
    Refusal,
    Subject,
    forms,
    prompt,
    say,
    word,
)
from tabard.systems.polaris.intrusion.state import (
    Host,
    find_host,
    hacker_state,
    host_of,
    intruders,
    level_line,
    update_hacker_state,
)
from tabard.systems.polaris.opposed_tests import PlannedOpposition
from tabard.systems.polaris.resolution import half_term, plan_other_test, plan_test
from tabard.systems.polaris.scores import score_for

HackerMove = Literal["duel", "alarm", "explore", "leave"]
SECURITY = word("meter.security")


class MoveChoice(Form):
    """The form with which a hacker picks this turn's move."""

    move: HackerMove = forms.choice("explore")


def ask_moves(play: Play, encounter: Encounter) -> None:
    if host := find_host(play, encounter):
        for hacker in intruders(play, encounter):
            # From now on, a change to their sheet does not refill their levels.
            update_hacker_state(play, hacker)
            moves = _possible_moves(hacker, host)
            unnoticed = "alarm" in moves and not host.defences.sounded
            play.ask(
                "intrude",
                hacker,
                say(f"exposed.{hacker_state(hacker).exposed}"),
                default=MoveChoice(move="alarm" if unnoticed else moves[0]),
                choices={"move": {str(move): word(f"move.{move}") for move in moves}},
                encounter=encounter,
            )


def _possible_moves(hacker: Subject, host: Host) -> list[HackerMove]:
    possible: dict[HackerMove, bool] = {
        "duel": not hacker_state(hacker).offensive.is_spent,
        "alarm": not host.defences.alarm.is_spent,
        "explore": True,
        "leave": True,
    }
    return [move for move, holds in possible.items() if holds]


@prompt("intrude")
def intrude(act: Act, form: MoveChoice) -> Plan:
    who, host = act.subject, host_of(act.world, act.encounter)
    if who.is_out and form.move != "leave":
        raise Refusal("subject_out", name=who.name)
    if form.move not in _possible_moves(who, host):
        raise act.refusal("alarm_disabled")
    if form.move == "duel":
        return _plan_duel(act, host)
    if form.move == "alarm":
        return _plan_alarm_attack(act, host)

    def resolve(play: Play) -> None:
        update_hacker_state(play, who, exit="left" if form.move == "leave" else None)
        play.tell(say(f"moved.{form.move}", who=who))

    return Plan(resolve)


def _plan_hacking_test(act: Act, host: Host, *terms: Number) -> PlannedOpposition:
    hacking = plan_test(act, score_for(act, "hacking").plus(*terms))
    return PlannedOpposition(hacking, plan_other_test(act, "security", SECURITY, host.score))


def _plan_duel(act: Act, host: Host) -> Plan:
    who, program = act.subject, hacker_state(act.subject).offensive
    duel = _plan_hacking_test(act, host, half_term("program", who.number(program.left)))

    def resolve(play: Play) -> None:
        opposed = duel.roll(play)
        lines, marks = opposed.lines(who, SECURITY), []
        if opposed.won:
            security = host.defences.security.worn(opposed.modifier.value)
            host.update(play, security=security)
            lines.append(level_line("security", host.defences.security, security, host.secret))
            marks.append(Mark("shot", who, host.computer, who.team))
        elif opposed.lost:
            left = program.worn(opposed.modifier.value)
            update_hacker_state(
                play, who, offensive=left, exit="ejected" if left.is_spent else None
            )
            lines.append(level_line("offensive", program, left, who.secret))
            lines += [Line(say("is_ejected", who=who), tone="bad")] * left.is_spent
            marks.append(Mark("shot", host.computer, who, host.computer.team))
        play.tell(say("moved.duel", who=who), *lines, marks=marks)

    return Plan(resolve, duel.chance)


def _plan_alarm_attack(act: Act, host: Host) -> Plan:
    """Plan a duel that wears down the alarm.

    It is the only case in which the net margin itself comes off, rather than its modifier.
    """
    who, duel = act.subject, _plan_hacking_test(act, host)

    def resolve(play: Play) -> None:
        opposed = duel.roll(play)
        alarm = host.defences.alarm.worn(opposed.lead.value if opposed.won else 0)
        host.update(play, alarm=alarm)
        if alarm.is_spent:
            play.remove_condition(host.computer, "alarm")
        play.tell(
            say("moved.alarm", who=who),
            *opposed.lines(who, SECURITY, modifier=False),
            level_line("alarm", host.defences.alarm, alarm, host.secret),
            Line(say("alarm.disabled"), tone="good") if alarm.is_spent else None,
            marks=[Mark("shot" if opposed.won else "miss", who, host.computer, who.team)],
        )

    return Plan(resolve, duel.chance)
