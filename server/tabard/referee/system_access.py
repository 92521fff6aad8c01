"""Gives commands and queries the world's rule system, of which the engine knows nothing."""

from dataclasses import dataclass

from tabard.engine.drafts import Draft
from tabard.engine.features import Rulebook
from tabard.engine.queries import QueryContext
from tabard.referee.world_access import RefereePlay, RefereeWorld
from tabard.rules.redactor import Redactor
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


def sender_redactor(play: RefereePlay) -> Redactor:
    """Return the redactor that says what the command's sender may see."""
    return Redactor(play.state, play.draft.context.sender.audience)


def world_and_redactor(context: QueryContext) -> tuple[RefereeWorld, Redactor]:
    """Give the world as the rule system reads it, and what a query's asker may see of it."""
    state, audience = context.state, context.audience
    return RefereeWorld(system_of(context.rules), state, audience), Redactor(state, audience)
