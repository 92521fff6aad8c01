"""The security's turn: it wears down the mask (masque), the shield (bouclier), then the hacker."""

from tabard.rules import Act, Line, Mark, Plan, Play, Subject, say, word
from tabard.systems.polaris.intrusion.moves import SECURITY
from tabard.systems.polaris.intrusion.runs import amend_run, fall, host_of, intruders, run_of
from tabard.systems.polaris.oppositions import Opposition
from tabard.systems.polaris.trials import Score, plan_side


def plan_hunts(act: Act) -> Plan:
    prey = intruders(act.world, act.encounter)
    hunts = [_hunt(act, one, f"_{n}" if n > 1 else "") for n, one in enumerate(prey, 1)]

    def resolve(play: Play) -> None:
        for hunt in hunts:
            hunt.resolve(play)

    return Plan(resolve, hunts[0].chance if len(hunts) == 1 else None)


def _hunt(act: Act, hacker: Subject, suffix: str) -> Plan:
    host, run = host_of(act.world, act.encounter), run_of(hacker)
    layer, before = run.exposed, run.layer(run.exposed)
    trial, duel = plan_side(act, f"security{suffix}", SECURITY, host.score), None
    program = word(f"meter.{layer}")
    if layer != "foothold":
        score = Score.plain(hacker.number(before.left), hacker)
        duel = Opposition(trial, plan_side(act, f"{layer}{suffix}", program, score))

    def resolve(play: Play) -> None:
        if duel:
            clash = duel.roll(play)
            lines, loss = clash.lines(SECURITY, program), clash.modifier.value * clash.won
        else:
            result = trial.roll(play)
            lines, loss = result.lines(SECURITY), result.gain.value
        after = before.worn(loss)
        ejected = layer == "foothold" and after.is_spent
        amend_run(play, hacker, **{layer: after}, exit="ejected" if ejected else None)
        play.tell(
            say(f"hunts.{layer}", who=hacker),
            *lines,
            fall(layer, before, after, hacker.secret),
            _raise_alarm(play, act) if layer != "mask" or after.is_spent else None,
            Line(say("is_ejected", who=hacker), tone="bad") if ejected else None,
            marks=[Mark("shot" if loss else "miss", host.computer, hacker, host.computer.team)],
        )

    return Plan(resolve, duel.chance if duel else trial.chance)


def _raise_alarm(play: Play, act: Act) -> Line | None:
    host = host_of(play, act.encounter)
    if host.defences.sounded or host.defences.alarm.is_spent:
        return None
    host.amend(play, sounded=True)
    play.afflict(host.computer, "alarm")
    return Line(say("alarm.sounds"), tone="bad")
