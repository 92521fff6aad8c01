"""What the tests of undo and rewind ask of a game."""


def undoable_records(state, but=("explored", "memories")):
    """An undo leaves explored ground, and what was last seen on it."""
    found = state.collections.items()
    return {name: dict(held) for name, held in found if held and name not in but}


def do_and_get_seq(play, seat, command, /, **args):
    play.do(seat, command, **args)
    return play.state.seq
