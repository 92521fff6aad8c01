"""Gives commands and queries the world's rule system, of which the engine knows nothing."""

from dataclasses import dataclass

from tabard.engine.drafts import Draft
from tabard.engine.features import Rulebook
from tabard.engine.queries import QueryContext
from tabard.referee.world_access import RefereePlay, SenderWorld
from tabard.rules.system import System


@dataclass(frozen=True, eq=False, kw_only=True)
class SystemRulebook(Rulebook):
    """A rulebook with the rule system that it was built for."""

    rule_system: System


def system_of(rules: Rulebook) -> System:
    if not isinstance(rules, SystemRulebook):
        raise TypeError("This rulebook has no rule system")
    return rules.rule_system


def start_play(draft: Draft) -> RefereePlay:
    """Give the rule system's way of reading and changing a draft."""
    return RefereePlay(system_of(draft.context.rules), draft)


def queried_world(context: QueryContext) -> SenderWorld:
    """Give the rule system's way of reading the world, for a query's sender."""
    return SenderWorld(system_of(context.rules), context.state, context.audience)
