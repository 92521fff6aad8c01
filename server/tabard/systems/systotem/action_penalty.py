"""The rising difficulty: each action or reaction of a round makes the next one harder."""

from tabard.rules import Act, Encounter, Model, Play, Subject

PENALTY_PER_ACTION = 2


class ActionCount(Model):
    """How many actions and reactions a combatant has taken in a round."""

    round: int = 0
    count: int = 0


def action_penalty(who: Subject, encounter: Encounter) -> int:
    return PENALTY_PER_ACTION * _actions_this_round(who, encounter)


def count_action(play: Play, act: Act) -> None:
    if act.within:
        count = _actions_this_round(act.subject, act.within) + 1
        play.remember(act.subject, ActionCount(round=act.within.round, count=count))


def _actions_this_round(who: Subject, encounter: Encounter) -> int:
    taken = who.recall(ActionCount)
    return taken.count if taken.round == encounter.round else 0
