"""The security's turn: it wears down the mask (masque), the shield (bouclier), then the hacker."""

from tabard.rules import Act, Line, Mark, Plan, Play, Subject, say, word
from tabard.systems.polaris.intrusion.hacker_turn import SECURITY
from tabard.systems.polaris.intrusion.state import (
    hacker_state,
    host_of,
    intruders,
    level_line,
    update_hacker_state,
)
from tabard.systems.polaris.opposed_tests import PlannedOpposition
from tabard.systems.polaris.resolution import Score, plan_other_test


def plan_security_turn(act: Act) -> Plan:
    targets = intruders(act.world, act.encounter)
    attacks = [
        _plan_attack_on(act, hacker, f"_{n}" if n > 1 else "")
        for n, hacker in enumerate(targets, 1)
    ]

    def resolve(play: Play) -> None:
        for attack in attacks:
            attack.resolve(play)

    return Plan(resolve, attacks[0].chance if len(attacks) == 1 else None)


def _plan_attack_on(act: Act, hacker: Subject, suffix: str) -> Plan:
    host, run = host_of(act.world, act.encounter), hacker_state(hacker)
    layer, before = run.exposed, run.layer(run.exposed)
    test, duel = plan_other_test(act, f"security{suffix}", SECURITY, host.score), None
    program = word(f"meter.{layer}")
    if layer != "foothold":
        score = Score.plain(hacker.number(before.left), hacker)
        duel = PlannedOpposition(test, plan_other_test(act, f"{layer}{suffix}", program, score))

    def resolve(play: Play) -> None:
        if duel:
            opposed = duel.roll(play)
            lines, loss = opposed.lines(SECURITY, program), opposed.modifier.value * opposed.won
        else:
            result = test.roll(play)
            lines, loss = result.lines(SECURITY), result.gain.value
        after = before.worn(loss)
        ejected = layer == "foothold" and after.is_spent
        update_hacker_state(play, hacker, **{layer: after}, exit="ejected" if ejected else None)
        play.tell(
            say(f"hunts.{layer}", who=hacker),
            *lines,
            level_line(layer, before, after, hacker.secret),
            _raise_alarm(play, act) if layer != "mask" or after.is_spent else None,
            Line(say("is_ejected", who=hacker), tone="bad") if ejected else None,
            marks=[Mark("shot" if loss else "miss", host.computer, hacker, host.computer.team)],
        )

    return Plan(resolve, duel.chance if duel else test.chance)


def _raise_alarm(play: Play, act: Act) -> Line | None:
    host = host_of(play, act.encounter)
    if host.defences.sounded or host.defences.alarm.is_spent:
        return None
    host.update(play, sounded=True)
    play.add_condition(host.computer, "alarm")
    return Line(say("alarm.sounds"), tone="bad")
