"""What the tests of undo and rewind ask of a game."""


def records(state, but=("explored",)):
    """An undo leaves explored ground."""
    found = state.collections.items()
    return {name: dict(held) for name, held in found if held and name not in but}


def did(play, seat, command, /, **args):
    play.do(seat, command, **args)
    return play.state.seq
