"""Replays of a world in memory."""

from tabard_protocol import apply
from tabard_protocol.history import StepsQuery


def replayed_view(play, seat, seq):
    reader = play.history_reader(seat)
    return reader.view(reader.state_at(seq))


def assert_steps_match_seeks(play, seat):
    """Check that stepping either way passes through exactly the views that seeking gives."""
    sought = [replayed_view(play, seat, seq) for seq in range(play.state.seq + 1)]
    changes = [seq for seq in range(1, len(sought)) if sought[seq] != sought[seq - 1]]
    reader, view, after, stepped = play.history_reader(seat), replayed_view(play, seat, 0), 0, []
    while after < play.state.seq:
        page = reader.steps(StepsQuery(after=after))
        for step in page.steps:
            apply(view, step.ops)
            assert view == sought[step.seq]
            stepped.append(step.seq)
        assert page.more == (page.until < play.state.seq)
        after = page.until
    assert stepped == changes
    for seq in range(changes[0], len(sought), 5):
        last_change = max(change for change in changes if change <= seq)
        assert sought[reader.previous_step_seq(seq)] == sought[last_change - 1]
