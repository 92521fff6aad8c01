"""The rising difficulty: each action or reaction of a round makes the next one harder."""

from tabard.rules import Act, Encounter, Model, Play, Subject

STEP = 2


class Deeds(Model):
    round: int = 0
    count: int = 0


def strain(who: Subject, encounter: Encounter) -> int:
    return STEP * _count(who, encounter)


def exert(play: Play, act: Act) -> None:
    if act.within:
        count = _count(act.subject, act.within) + 1
        play.remember(act.subject, Deeds(round=act.within.round, count=count))


def _count(who: Subject, encounter: Encounter) -> int:
    deeds = who.recall(Deeds)
    return deeds.count if deeds.round == encounter.round else 0
