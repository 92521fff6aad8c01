"""Bleeding and recovery: what the passing of game time does to the wounded."""

from tabard.rules import Line, Play, Subject, duration, say
from tabard.systems.systotem.characters import SHEETS, Character, is_dead
from tabard.systems.systotem.damage import health_line

BLEEDING_PER_MINUTE = 1


def time_passes(play: Play, minutes: int) -> None:
    """Make the bleeding worse and the resting better, for so many minutes of game time."""
    lines: list[Line] = []
    for who in (actor for kind in SHEETS for actor in play.actors(kind) if not is_dead(actor)):
        sheet = who.read(Character)
        if sheet.is_bleeding:
            lines += _bleed(play, who, minutes)
        elif sheet.is_recovering:
            lines += _rest(play, who, minutes)
    if lines:
        play.tell(say("time_passes", time=duration(minutes)), *lines)


def _bleed(play: Play, who: Subject, minutes: int) -> list[Line]:
    health = who.read(Character).health
    worse = health.hurt(BLEEDING_PER_MINUTE * minutes)
    after = play.edit(who, damage=worse.damage, rested=worse.rested)
    points = who.gauge(worse.damage - health.damage)
    return [Line(say("bleeds", who=who, points=points), tone="bad"), health_line(after)]


def _rest(play: Play, who: Subject, minutes: int) -> list[Line]:
    health = who.read(Character).health
    better = health.after_rest(minutes)
    after = play.edit(who, damage=better.damage, rested=better.rested, healing=better.is_wounded)
    points = who.gauge(health.damage - better.damage)
    if points.value:
        gain = say("recovers", who=who, points=points)
        return [Line(gain, tone="good", secret=points.secret), health_line(after)]
    return [Line(say("rests", who=who, time=duration(better.rest_needed)), secret=who.secret)]
