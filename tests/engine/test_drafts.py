from tabard.engine.commands import Context
from tabard.engine.drafts import Draft
from tabard.engine.folding import changed
from tabard.table.tokens import Token
from tests.support.play import GM, Play


def test_a_large_field_is_logged_once_and_a_small_one_at_each_step():
    play = Play()
    id = play.token(play.scene(), x=1)
    draft = Draft(Context(play.state, GM, play.seats, 0, None, None, ()))
    token = play.state.get(Token, id)
    draft.update(token, "first", x=2, conditions=("a",))
    draft.update(token, "second", x=3, conditions=("a", "b"))
    events = draft.outcome().events
    assert [(event.name, *event.changes[0][2:]) for event in events] == [
        ("first", {"x": 1}, {"x": 2}),
        ("second", {"x": 2, "conditions": []}, {"x": 3, "conditions": ["a", "b"]}),
    ]
    assert changed(play.rules, play.state, events) == draft.state


def test_updating_a_record_that_the_draft_has_deleted_changes_nothing():
    play = Play()
    id = play.token(play.scene())
    draft = Draft(Context(play.state, GM, play.seats, 0, None, None, ()))
    draft.delete(play.state.get(Token, id), "deleted")
    draft.update(play.state.get(Token, id), x=9)
    assert changed(play.rules, play.state, draft.outcome().events).get(Token, id) is None
