"""Keeps tokens and their sheets in step, and clears references to deleted records."""

from collections.abc import Collection

from tabard.engine.reverting import RecordKey
from tabard.engine.state import Record, State
from tabard.referee import timed_conditions
from tabard.referee.edit_locks import require_out_of_play, require_size_allowed, require_unlocked
from tabard.referee.sheet_copies import link_copies, origin_of
from tabard.referee.sheet_editing import edit_by_hand
from tabard.referee.sheet_views import sheet_bars, shown_gauges
from tabard.referee.world_access import RefereePlay, RefereeWorld
from tabard.rules.forms import fields, switches
from tabard.rules.sheets import Item
from tabard.rules.subjects import Subject, actor_record
from tabard.table.actors import Actor
from tabard.table.encounters import Combatant, Encounter
from tabard.table.settings import EMPTY_SETTINGS, StoredSettings
from tabard.table.teams import all_teams
from tabard.table.tokens import Token
from tabard_protocol.phrases import Scalar

_INHERITED_FIELDS = ("name", "picture", "colour", "size")
_SETTINGS_KEY = StoredSettings.collection, EMPTY_SETTINGS.id
_NO_SHEET_FIELDS = {"actor": None, "linked": True, "team": None, "sharing": "owner", "stuck": False}


def sync_tokens_and_sheets(
    play: RefereePlay, before: State, touched: Collection[RecordKey]
) -> None:
    """Bring tokens and sheets into step after the changes made since `before`."""
    play.draft.begin_event("sheets.followed", only_if_changed=True)
    touched = {*touched, *link_copies(play, before, touched)}
    for id in _token_ids(touched):
        _sync_sheet_from_token(play, before.get(Token, id), play.state.get(Token, id))
    changed = {*touched, *play.draft.touched}
    if any(play.state.records(collection).get(id) is None for collection, id in changed):
        _clear_dangling_references(play)
    everyone = any(collection == StoredSettings.collection for collection, _ in touched)
    changed |= play.draft.touched
    for token in _tokens_with_sheets(play.state):
        if everyone or not changed.isdisjoint({("tokens", token.id), ("actors", token.actor)}):
            _sync_token_from_sheet(play, before, token)


def refresh_after_undo(play: RefereePlay, then: State, restored: Collection[RecordKey]) -> None:
    """Update tokens from their sheets after an undo.

    An undo restores tokens as they were `then`, whatever their sheets say now.
    """
    now = play.draft.context.state
    for token in _tokens_with_sheets(play.state):
        if (Token.collection, token.id) in restored:
            _sync_token_from_sheet(play, then, token)
        elif not {(Actor.collection, token.actor), _SETTINGS_KEY}.isdisjoint(restored):
            _sync_token_from_sheet(play, now, token)


def derived_fields(world: RefereeWorld, token: Token) -> set[str]:
    """Return the fields of a token that only repeat its sheet."""
    subject = world.token_subject(token.id) if token.actor else None
    if subject is None:
        return set()
    return {"team", "sharing", "stuck", *(["bars"] if shown_gauges(subject.sheet) else [])}


def apply_manual_token_edits(
    play: RefereePlay, before: State, touched: Collection[RecordKey]
) -> None:
    """Check a token's edits by hand against the rules, and pass them on to its sheet.

    The table's own commands know nothing of sheets, prompts and encounters.
    """
    play.draft.begin_event("sheets.followed", only_if_changed=True)
    for id in _token_ids(touched):
        old, new = before.get(Token, id), play.state.get(Token, id)
        if old is None:
            continue
        if new is None or ("dead" in old.conditions) != ("dead" in new.conditions):
            require_out_of_play(play, old)
        if new:
            require_size_allowed(play, new.size, old)
            if old.timers != new.timers:
                timed_conditions.start_edited_timers(play, old, new)
            if old.actor == new.actor and old.conditions != new.conditions:
                _write_conditions(play, old, new)


def _token_ids(touched: Collection[RecordKey]) -> list[str]:
    return sorted(id for collection, id in touched if collection == Token.collection)


def _tokens_with_sheets(state: State) -> list[Token]:
    return sorted((token for token in state.all(Token) if token.actor), key=lambda token: token.id)


def _sync_sheet_from_token(play: RefereePlay, old: Token | None, new: Token | None) -> None:
    former = play.state.get(Actor, old.actor) if old else None
    if old and former and former.token == old.id and (new is None or new.actor != former.id):
        play.draft.delete(former)
    actor = play.state.get(Actor, new.actor) if new else None
    if new is None or actor is None:
        if new and former:
            play.draft.update(new, **_NO_SHEET_FIELDS)
        return
    if actor.token == new.id:
        actor = play.draft.update(actor, token=None if new.linked else new.id)
    elif actor.token or not new.linked:
        own = {
            "id": play.draft.context.new_id(),
            "token": new.id,
            "name": new.name,
            "origin": actor.origin if actor.token else origin_of(actor),
            "owner": new.owner or actor.owner,
        }
        actor = play.draft.create(actor.model_copy(update=own))
        play.draft.update(new, actor=actor.id, linked=False)
        for prompt in play.prompts():
            if (who := prompt.subject) and (who.token, who.actor) == (new.id, new.actor):
                play.draft.update(prompt, subject=who.model_copy(update={"actor": actor.id}))
    if old is None or old.actor != new.actor:
        return
    if new.owner != old.owner:
        play.draft.update(actor, owner=new.owner)
    if actor.token:
        edited = (key for key in _INHERITED_FIELDS if getattr(old, key) != getattr(new, key))
        play.draft.update(actor, **{key: getattr(new, key) for key in edited})
    if new.bars != old.bars:
        _write_bars(play, old, new)


def _write_bars(play: RefereePlay, old: Token, new: Token) -> None:
    """Write a token's changed bars to its sheet, under the sheet's own limits."""
    subject = play.token_subject(new.id)
    if subject is None:
        return
    for gauge, was, now in zip(shown_gauges(subject.sheet), old.bars, new.bars, strict=False):
        if now.value != was.value:
            value = int(now.value) if now.value % 1 == 0 else now.value
            _write_to_sheet(play, subject, gauge.item, {gauge.field: value})


def _write_conditions(play: RefereePlay, old: Token, new: Token) -> None:
    """Write a token's changed conditions to the sheet's switches of the same names."""
    if subject := play.token_subject(new.id):
        toggled = set(old.conditions) ^ set(new.conditions)
        for key in sorted(switches(type(subject.sheet)) & toggled):
            _write_to_sheet(play, subject, None, {key: key in new.conditions})


def _write_to_sheet(
    play: RefereePlay, subject: Subject, item: Item | None, given: dict[str, Scalar]
) -> None:
    require_unlocked(play, actor_record(subject))
    edit_by_hand(play, play.fresh(subject), item, given)


def _sync_token_from_sheet(play: RefereePlay, before: State, token: Token) -> None:
    actor = play.state.get(Actor, token.actor)
    if actor is None:
        return
    sheet, was = play.sheet(actor), RefereeWorld(play.system, before).token_subject(token.id)
    fields: dict[str, object] = {key: getattr(actor, key) for key in ("owner", "team", "sharing")}
    if was is None or was.actor_id != actor.id:
        fields |= {"glyph": token.glyph or sheet.glyph, "turns": token.turns or sheet.turns}
    else:
        # A token that was given a name or a picture of its own keeps it.
        same = (
            key
            for key in _INHERITED_FIELDS
            if getattr(token, key) == getattr(actor_record(was), key)
        )
        fields |= {key: getattr(actor, key) for key in same}
    if (shown := sheet_bars(play.system, sheet)) or (was and shown_gauges(was.sheet)):
        fields["bars"] = shown
    fields["stuck"] = sheet.is_stuck
    statuses = tuple(sheet.statuses())
    over = set(was.sheet.statuses() if was else ()) - set(statuses)
    worn = dict.fromkeys(name for name in (*token.conditions, *statuses) if name not in over)
    play.draft.update(token, conditions=tuple(worn), **fields)


def _clear_dangling_references(play: RefereePlay) -> None:
    state, draft = play.state, play.draft

    def gone(record_type: type[Record], id: str | None) -> bool:
        return bool(id) and state.get(record_type, id) is None

    for token in state.all_by_id(Token):
        if gone(Actor, token.actor):
            draft.update(token, **_NO_SHEET_FIELDS)
    for combatant in state.all_by_id(Combatant):
        if gone(Token, combatant.token) or gone(Encounter, combatant.encounter):
            draft.delete(combatant)
        elif gone(Actor, combatant.captain):
            draft.update(combatant, captain=None)
    for prompt in play.prompts():
        who = prompt.subject
        if gone(Encounter, prompt.encounter) or (
            who and (gone(Token, who.token) or gone(Actor, who.actor))
        ):
            draft.delete(prompt)
    teams = all_teams(state)
    for actor in state.all_by_id(Actor):
        if actor.team and actor.team not in teams:
            draft.update(actor, team=None)
        _clear_dangling_sheet_fields(play, actor)


def _clear_dangling_sheet_fields(play: RefereePlay, actor: Actor) -> None:
    sheet = play.sheet(actor)
    items = sheet.all_items()
    present = {"actor": play.state.records(Actor.collection), "item": {item.id for item in items}}
    for item in (None, *items):
        form = item or sheet
        for field in fields(type(form)):
            value = getattr(form, field.key)
            dangling = value and field.type in present and value not in present[field.type]
            if dangling and (subject := play.actor(actor.id)):
                play.edit(subject, item, **{field.key: None})
