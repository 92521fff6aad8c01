"""The table and a rule system, put together into all that one world plays by."""

from collections.abc import Callable, Collection
from functools import partial

from tabard import table
from tabard.engine import queries
from tabard.engine.commands import CommandContext, Outcome
from tabard.engine.drafts import Draft
from tabard.engine.entries import Change
from tabard.engine.features import Feature, Projection, Rulebook
from tabard.engine.rule_errors import log_rule_error
from tabard.engine.state import State
from tabard.history import queries as history_queries
from tabard.history import undo_commands
from tabard.history.entry_summaries import require_event_phrase
from tabard.history.undo_commands import REDONE, REWOUND, UNDONE
from tabard.referee import (
    action_commands,
    actor_commands,
    bar_commands,
    batch_command,
    chat_command,
    clock_commands,
    custom_commands,
    encounter_commands,
    encounter_views,
    prompt_answers,
    sheet_import_export,
    sheet_views,
    token_sync,
    turns,
)
from tabard.referee.system_access import SystemRulebook
from tabard.referee.world_access import RefereePlay
from tabard.rules.prompts import Prompt
from tabard.rules.system import System
from tabard.table import token_placement
from tabard.table.encounters import Combatant, Encounter
from tabard.table.tokens import is_move
from tabard.table.vision import last_seen_updates, newly_explored
from tabard_protocol.refusals import Refusal

_MAX_AUTOMATIC_STEPS = 10_000
_MANUAL_TOKEN_EVENTS = {"token.updated", "token.deleted"}


def build_rulebook(id: str, system: System, *, missing: bool = False) -> Rulebook:
    shared = Feature(
        collections=sheet_views.sheet_collections(system),
        projected_records=(Encounter, Combatant, Prompt),
        projections=(
            Projection(partial(encounter_views.project, system), encounter_views.may_differ),
        ),
        reactions=(partial(_react, system),),
        entry_reactions=(partial(require_event_phrase, system),),
        schedules=(prompt_answers.scheduled_expiries,),
    )
    features = (
        *table.FEATURES,
        shared,
        chat_command.FEATURE,
        actor_commands.FEATURE,
        action_commands.FEATURE,
        prompt_answers.FEATURE,
        bar_commands.FEATURE,
        encounter_commands.FEATURE,
        clock_commands.FEATURE,
        sheet_import_export.FEATURE,
        custom_commands.feature(system),
        token_placement.FEATURE,
        newly_explored.FEATURE,
        last_seen_updates.FEATURE,
        undo_commands.FEATURE,
        batch_command.FEATURE,
        history_queries.FEATURE,
        queries.FEATURE,
    )
    return SystemRulebook(id, system.version, features, missing, rule_system=system)


def _react(
    system: System, context: CommandContext, outcome: Outcome, after: Callable[[], State]
) -> Outcome:
    changes = [change for event in outcome.events for change in event.changes]
    if (
        all(_needs_no_reaction(context, change) for change in changes)
        or outcome.events[0].name == REWOUND
    ):
        return outcome
    try:
        return _add_consequences(system, context, outcome, after(), ())
    except Refusal:
        raise
    except Exception:
        # A fault that the command brings on refuses it. One that was there must not refuse all.
        if not (stuck := _failing_encounters(system, context)):
            raise
    return _add_consequences(system, context, outcome, after(), stuck)


def _add_consequences(
    system: System, context: CommandContext, outcome: Outcome, after: State, stuck: Collection[str]
) -> Outcome:
    play = RefereePlay(system, Draft(context, after))
    changed = {(c.collection, c.id) for event in outcome.events for c in event.changes}
    if outcome.events[0].name in _MANUAL_TOKEN_EVENTS:
        token_sync.apply_manual_token_edits(play, context.state, changed)
    if outcome.events[0].name not in (UNDONE, REDONE):
        token_sync.sync_tokens_and_sheets(play, context.state, changed)
    followed, play.draft.touched = play.state, set()
    _run_automatic_steps(play, stuck)
    if touched := frozenset(play.draft.touched):
        token_sync.sync_tokens_and_sheets(play, followed, touched)
    return play.draft.outcome(outcome.result, after=outcome)


def _needs_no_reaction(context: CommandContext, change: Change) -> bool:
    """Whether it can have no consequence. Moves are most of all commands."""
    return is_move(change) or not context.rules.record_types[change.collection].triggers_rules


def _failing_encounters(system: System, context: CommandContext) -> set[str]:
    """The encounters whose rules fail on the world as it was before the command."""
    running = {one.id: one for one in context.state.all(Encounter) if one.running}
    stuck = set()
    for id, encounter in running.items():
        try:
            _run_automatic_steps(RefereePlay(system, Draft(context)), running.keys() - {id})
        except Exception as error:
            log_rule_error(f"The course of {encounter.kind}", error)
            stuck.add(id)
    return stuck


def _run_automatic_steps(play: RefereePlay, but: Collection[str]) -> None:
    """Do all that needs nobody's decision."""
    for _ in range(_MAX_AUTOMATIC_STEPS):
        running = (one for one in play.state.all(Encounter) if one.running and one.id not in but)
        ordered = sorted(running, key=lambda one: one.order)
        if not prompt_answers.run_automatic_step(play) and not any(
            turns.run_automatic_step(play, e) for e in ordered
        ):
            return
    raise RuntimeError("The rules never come to rest")
