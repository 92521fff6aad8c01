"""What the encounter's panel and the map show of an intrusion."""

from collections.abc import Iterator

from tabard.rules import Board, Encounter, Line, Mark, Meter, Subject, World, say
from tabard.systems.polaris.intrusion.state import LAYERS, Host, find_host, hacker_state, hackers


def board(world: World, encounter: Encounter) -> Board:
    host, crew = find_host(world, encounter), hackers(world, encounter)
    notes = {fighter.token_id: Line(say("run.watching")) for fighter in world.fighters(encounter)}
    notes |= {hacker.token_id: _hacker_note(hacker) for hacker in crew}
    meters = [meter for hacker in crew for meter in _hacker_meters(hacker, alone=len(crew) == 1)]
    if host is None:
        return Board(notes=notes, meters=meters)
    notes[host.computer.token_id] = _host_note(host)
    links = [
        Mark("route", hacker, host.computer, hacker.team, dashed=True)
        for hacker in crew
        if not hacker_state(hacker).exit
    ]
    acting = [host.computer.token_id] if encounter.running and encounter.phase == "security" else []
    return Board(notes=notes, acting=acting, marks=links, meters=[*_host_meters(host), *meters])


def _host_meters(host: Host) -> Iterator[Meter]:
    for key, level in (("security", host.defences.security), ("alarm", host.defences.alarm)):
        if level.full:
            yield level.meter(say(f"meter.{key}"), host.secret, host.computer.team)


def _hacker_meters(hacker: Subject, *, alone: bool) -> Iterator[Meter]:
    """Yield a hacker's meters. Their programs are on their sheet, so others get no meter at all."""
    run = hacker_state(hacker)
    for key, level in (("offensive", run.offensive), *((key, run.layer(key)) for key in LAYERS)):
        if level.full:
            label = say("meter.own" if alone else "meter.of", what=say(f"meter.{key}"), who=hacker)
            left, full = hacker.number(level.left), hacker.number(level.full)
            yield Meter(label, left, full, hacker.team, hacker.secret)


def _hacker_note(hacker: Subject) -> Line:
    run = hacker_state(hacker)
    return Line(say(f"run.{run.exit or run.exposed}"), secret=() if run.exit else hacker.secret)


def _host_note(host: Host) -> Line:
    defences = host.defences
    if defences.security.is_spent:
        return Line(say("host.open"))
    if defences.alarm.is_spent:
        return Line(say("alarm.disabled" if defences.alarm.full else "host.no_alarm"))
    return Line(say("condition.alarm" if defences.sounded else "host.quiet"))
