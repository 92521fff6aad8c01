"""What a player may take back. An undo is never a way to learn, reroll or escape something."""

from tabard.engine.commands import Context
from tabard.engine.drafts import Draft
from tabard.engine.entries import Entry
from tabard.engine.state import State
from tabard.referee.dependants import FIGHTING
from tabard.referee.seals import require_out_of_play, require_unsealed
from tabard.rules.play import Play
from tabard.rules.system import System
from tabard.table.actors import Actor
from tabard.table.teams import standing
from tabard.table.tokens import Token, controlled, require_clear_path, require_free, sight
from tabard_protocol.refusals import Refusal


def require_innocent(context: Context, entry: Entry, before: State, after: State) -> None:
    if entry.faces:
        raise Refusal("undo_rolled")
    was, now = (sight(state, context.actor.audience) for state in (before, after))
    for token in before.all(Token):
        if (later := after.get(Token, token.id)) and now.shows(later) and not was.shows(token):
            raise Refusal("undo_revealed")
    events = {event.name for event in entry.events}
    # A phase that opens with a card has told what the others chose in secret.
    if "prompt.revealed" in events or ("phase.began" in events and entry.messages):
        raise Refusal("undo_revealed")


def require_still_allowed(system: System, context: Context, before: State, undone: Draft) -> None:
    """They could do the same by hand now. What a fight's rules did is held by its order instead."""
    if any(collection in FIGHTING for collection, _ in undone.touched):
        return
    play, now = Play(system, Draft(context)), context.state
    then, present = (standing(state, context.actor.audience) for state in (before, now))
    for collection, id in sorted(undone.touched):
        token, actor = now.get(Token, id), now.get(Actor, id)
        if collection == Token.collection and token:
            if then.controls((before.get(Token, id) or token).owner):
                _require_token(play, token, undone.state.get(Token, id), undone)
        elif actor and then.controls((before.get(Actor, id) or actor).owner):
            if not present.controls(actor.owner):
                raise Refusal("actor_not_found")
            require_unsealed(play, actor, deleting=not undone.state.get(Actor, id))


def _require_token(play: Play, token: Token, restored: Token | None, undone: Draft) -> None:
    context = play.draft.context
    moved = restored is not None and (token.x, token.y) != (restored.x, restored.y)
    # A token that only follows its sheet may well be hidden, or on another scene.
    if not moved and (Actor.collection, token.actor) in undone.touched:
        return
    controlled(context, token.id)
    if restored is None or ("dead" in token.conditions) != ("dead" in restored.conditions):
        require_out_of_play(play, token)
    if restored and (moved or (token.facing, token.size) != (restored.facing, restored.size)):
        require_free(context, [token])
        require_clear_path(context, token, restored.x, restored.y)
