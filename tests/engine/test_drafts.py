"""Tests how a draft gathers a command's changes."""

from tabard.engine.commands import CommandContext
from tabard.engine.drafts import Draft
from tabard.engine.entries import update_change
from tabard.engine.folding import apply_events
from tabard.table.tokens import Token
from tabard.testing import GM
from tests.support.worlds.in_memory import InMemoryWorld


def test_a_large_field_is_logged_once_and_a_small_one_at_each_step():
    play = InMemoryWorld()
    id = play.token(play.scene(), x=1)
    draft = Draft(CommandContext(play.rules, play.state, GM, play.seats, 0, None, None, ()))
    token = play.state.get(Token, id)
    draft.update(token, "first", x=2, conditions=("a",))
    draft.update(token, "second", x=3, conditions=("a", "b"))
    events = draft.outcome().events
    assert [(event.name, *event.changes[0][2:]) for event in events] == [
        ("first", {"x": 1}, {"x": 2}),
        ("second", {"x": 2, "conditions": []}, {"x": 3, "conditions": ["a", "b"]}),
    ]
    assert apply_events(play.rules, play.state, events) == draft.state


def test_updating_a_record_that_the_draft_has_deleted_changes_nothing():
    play = InMemoryWorld()
    id = play.token(play.scene())
    draft = Draft(CommandContext(play.rules, play.state, GM, play.seats, 0, None, None, ()))
    draft.begin_event("deleted")
    draft.delete(play.state.get(Token, id))
    draft.update(play.state.get(Token, id), x=9)
    assert apply_events(play.rules, play.state, draft.outcome().events).get(Token, id) is None


def test_changes_added_in_bulk_are_seen_by_the_steps_that_follow():
    play = InMemoryWorld()
    token = play.token(play.scene(), x=1)
    draft = Draft(CommandContext(play.rules, play.state, GM, play.seats, 0, None, None, ()))
    draft.begin_event("moved")
    draft.add_changes([update_change(play.state.get(Token, token), x=2)])
    draft.update(play.state.get(Token, token), x=3)
    (event,) = draft.outcome().events
    assert [change[2:] for change in event.changes] == [({"x": 1}, {"x": 2}), ({"x": 2}, {"x": 3})]
    assert apply_events(play.rules, play.state, [event]) == draft.state
