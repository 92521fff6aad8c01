"""Checks what a player may undo. An undo is never a way to learn, reroll or escape something."""

from tabard.engine.commands import CommandContext
from tabard.engine.drafts import Draft
from tabard.engine.entries import Entry
from tabard.engine.reverting import RecordKey, find_record
from tabard.engine.state import State
from tabard.history.undo_conflicts import ENCOUNTER_COLLECTIONS
from tabard.referee.edit_locks import (
    require_out_of_play,
    require_same_size_in_play,
    require_unlocked,
)
from tabard.referee.system_access import start_play
from tabard.referee.world_access import RefereePlay
from tabard.rules.prompts import Prompt
from tabard.table.active_scene import require_unpaused
from tabard.table.actors import Actor
from tabard.table.doors import find_operable_door
from tabard.table.encounters import Combatant
from tabard.table.journal.notes import Note
from tabard.table.teams import permissions_of
from tabard.table.token_commands import find_controlled_token, require_clear_path, require_movable
from tabard.table.tokens import Token
from tabard.table.vision.sight import sight
from tabard.table.walls import Wall
from tabard_protocol.refusals import Refusal


def require_nothing_revealed(
    context: CommandContext, entry: Entry, before: State, after: State
) -> None:
    """Refuse to undo an entry that rolled dice, or showed the player something new."""
    if entry.faces:
        raise Refusal("undo_rolled")
    # Before any conflict is looked for, which would tell what has become of a door out of sight.
    for key in sorted(entry.touched):
        if isinstance(door := find_record(before, key), Wall):
            find_operable_door(context, door.id, door.state)
    if _reveals_tokens(context, before, after):
        raise Refusal("undo_revealed")
    events = {event.name for event in entry.events}
    # A phase that opens with a card has told what the others chose in secret.
    if "prompt.revealed" in events or ("phase.began" in events and entry.messages):
        raise Refusal("undo_revealed")


def require_still_allowed(before: State, undone: Draft, *, redo: bool) -> None:
    """Refuse an undo whose changes the player could not make by hand now.

    Whose turn it is needs no check, since fights are undone last first.
    """
    context = undone.context
    play, now, audience = start_play(Draft(context)), context.state, context.sender.audience
    then, present = permissions_of(before, audience), permissions_of(now, audience)
    theirs = []
    for key in sorted(undone.touched):
        owners = [_owners(state, key) for state in (before, now, undone.state)]
        if any(map(then.controls, owners[0] or owners[2] or owners[1])):
            theirs.append(key)
            if not all(any(map(present.controls, found)) for found in owners[1:] if found):
                raise Refusal("undo_not_yours")
        elif isinstance(note := find_record(undone.state, key), Note) and not (
            note.is_readable_by(audience) and note.is_editable_by(audience)
        ):
            raise Refusal("undo_not_yours")
    if any(collection in ENCOUNTER_COLLECTIONS for collection, _ in undone.touched):
        require_unpaused(context)
        if then.teams - present.teams:
            raise Refusal("undo_not_yours")
        if redo and _reveals_tokens(context, now, before):
            raise Refusal("undo_conflict_unseen")
        return
    for _, id in theirs:
        if token := now.get(Token, id):
            _require_may_restore_token(play, token, undone)
        elif actor := now.get(Actor, id):
            restored = undone.state.get(Actor, id)
            require_unlocked(play, actor, deleting=not restored)
            if restored and restored.size != actor.size:
                require_same_size_in_play(play, actor)


def _reveals_tokens(context: CommandContext, before: State, after: State) -> bool:
    was, now = (sight(state, context.sender.audience) for state in (before, after))
    pairs = ((token, after.get(Token, token.id)) for token in before.all(Token))
    return any(later and now.shows(later) and not was.shows(token) for token, later in pairs)


def _owners(state: State, key: RecordKey) -> list[str | None]:
    """List the owners of the tokens and sheets that give the right to act for this record."""
    match record := find_record(state, key):
        case Token() | Actor():
            return [record.owner]
        case Combatant():
            found = state.get(Token, record.token), state.get(Actor, record.captain)
        case Prompt() if record.subject:
            found = state.get(Token, record.subject.token), state.get(Actor, record.subject.actor)
        case _:
            return []
    return [owned.owner for owned in found if owned]


def _require_may_restore_token(play: RefereePlay, token: Token, undone: Draft) -> None:
    context, restored = undone.context, undone.state.get(Token, token.id)
    moved = restored is not None and (token.x, token.y) != (restored.x, restored.y)
    # A token that only follows its sheet may well be hidden, or on another scene.
    if not moved and (Actor.collection, token.actor) in undone.touched:
        return
    find_controlled_token(context, token.id)
    if restored is None or ("dead" in token.conditions) != ("dead" in restored.conditions):
        require_out_of_play(play, token)
    if restored and restored.size != token.size:
        require_same_size_in_play(play, token)
    if restored and (moved or (token.facing, token.size) != (restored.facing, restored.size)):
        require_movable(context, [token])
        ways = (), token.via[::-1], restored.via
        require_clear_path(context, token, restored.x, restored.y, *ways)
