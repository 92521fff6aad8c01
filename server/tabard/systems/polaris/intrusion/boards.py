"""What the panel and the map show of an intrusion."""

from collections.abc import Iterator

from tabard.rules import Board, Encounter, Line, Mark, Meter, Subject, World, say
from tabard.systems.polaris.intrusion.runs import LAYERS, Host, find_host, hackers, run_of


def board(world: World, encounter: Encounter) -> Board:
    host, crew = find_host(world, encounter), hackers(world, encounter)
    notes = {one.place.id: Line(say("run.watching")) for one in world.fighters(encounter)}
    notes |= {one.place.id: _run_note(one) for one in crew}
    meters = [meter for one in crew for meter in _run_meters(one, alone=len(crew) == 1)]
    if host is None:
        return Board(notes=notes, meters=meters)
    notes[host.computer.place.id] = _host_note(host)
    links = [
        Mark("route", one, host.computer, one.team, dashed=True)
        for one in crew
        if not run_of(one).exit
    ]
    acting = [host.computer.place.id] if encounter.running and encounter.phase == "security" else []
    return Board(notes=notes, acting=acting, marks=links, meters=[*_host_meters(host), *meters])


def _host_meters(host: Host) -> Iterator[Meter]:
    for key, level in (("security", host.defences.security), ("alarm", host.defences.alarm)):
        if level.full:
            yield level.meter(say(f"meter.{key}"), host.secret, host.computer.team)


def _run_meters(hacker: Subject, *, alone: bool) -> Iterator[Meter]:
    """Which programs they have is on their sheet, so others get no meter at all."""
    run = run_of(hacker)
    for key, level in (("offensive", run.offensive), *((key, run.layer(key)) for key in LAYERS)):
        if level.full:
            label = say("meter.own" if alone else "meter.of", what=say(f"meter.{key}"), who=hacker)
            left, full = hacker.number(level.left), hacker.number(level.full)
            yield Meter(label, left, full, hacker.team, hacker.secret)


def _run_note(hacker: Subject) -> Line:
    run = run_of(hacker)
    return Line(say(f"run.{run.exit or run.exposed}"), secret=() if run.exit else hacker.secret)


def _host_note(host: Host) -> Line:
    defences = host.defences
    if defences.security.is_spent:
        return Line(say("host.open"))
    if defences.alarm.is_spent:
        return Line(say("alarm.disabled" if defences.alarm.full else "host.no_alarm"))
    return Line(say("condition.alarm" if defences.sounded else "host.quiet"))
