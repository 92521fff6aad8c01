FOR_PLAYERS = set()


def commands(rng, view, seats, pick, place):
    return {}
