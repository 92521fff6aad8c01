"""Helpers for the tests of undo and rewind."""


def undoable_records(state, excluding=("explored", "memories")):
    """Return the records that an undo restores: all but explored ground and its memories."""
    found = state.collections.items()
    return {name: dict(held) for name, held in found if held and name not in excluding}


def do_and_get_seq(play, seat, command, /, **args):
    play.do(seat, command, **args)
    return play.state.seq
