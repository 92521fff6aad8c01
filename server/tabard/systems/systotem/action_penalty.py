"""The rising difficulty: each action or reaction of a round makes the next one harder."""

from tabard.rules import Act, Encounter, Model, Play, Subject

PENALTY_PER_ACTION = 2


class ActionCount(Model):
    """How many actions and reactions a combatant has taken in a round."""

    round: int = 0
    count: int = 0


def action_penalty(who: Subject, encounter: Encounter) -> int:
    """Return what a combatant's earlier actions of this round add to a threshold."""
    return PENALTY_PER_ACTION * _actions_this_round(who, encounter)


def count_action(play: Play, act: Act) -> None:
    """Count the act as one of its subject's actions, if it is taken in a combat."""
    if act.within:
        count = _actions_this_round(act.subject, act.within) + 1
        play.remember(act.subject, ActionCount(round=act.within.round, count=count))


def _actions_this_round(who: Subject, encounter: Encounter) -> int:
    taken = who.recall(ActionCount)
    return taken.count if taken.round == encounter.round else 0
