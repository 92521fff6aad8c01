"""Random commands of every kind, from every role, sound and unsound."""

from tests.support.play import PICTURES

_LINES = (
    "hello",
    "/r 4d6kh3 + 2[force] # test",
    "/gmr 1d20",
    "/br 2d6x",
    "/sr 1d100",
    "/w gm psst [[1d4]]",
    "/w Anne psst",
    "/me waves",
    "/nonsense",
)


def commands(rng, view, seats):
    """For each command's name, a way to make its arguments from what the GM sees."""

    def pick(collection, **where):
        ids = sorted(id for id, one in view[collection].items() if where.items() <= one.items())
        return rng.choice(ids) if ids and rng.random() < 0.95 else "gone"

    def place(*suffixes):
        return {axis + n: rng.randint(0, 20) / 2 for n in suffixes or [""] for axis in "xy"}

    def traits():
        bar = {"label": "PV", "value": rng.randint(0, 9), "max": 9}
        choices = {
            "hidden": rng.random() < 0.4,
            "owner": rng.choice([None, *(seat.id for seat in seats)]),
            "picture": rng.choice([None, *PICTURES]),
            "bars": [bar] * rng.randint(0, 2),
            "bars_shown": rng.random() < 0.5,
            "conditions": rng.sample(["prone", "maudit"], rng.randint(0, 2)),
            "facing": rng.randrange(0, 360, 45),
        }
        return dict(rng.sample(sorted(choices.items()), rng.randint(1, 4)))

    def scene():
        return {"name": f"Scene {rng.random()}", "width": 10, "height": 10}

    def token():
        return {"scene": pick("scenes"), "name": f"Token {rng.random()}", **place(), **traits()}

    def move():
        return {"id": pick("tokens"), **place()}

    def update():
        return {"id": pick("tokens"), **traits()}

    light = {"bright": 1, "dim": 2, "colour": "#ffffff", "intensity": 1}
    return {
        "scene.create": scene,
        "scene.import": lambda: (
            scene() | {"walls": [place("1", "2") | {"kind": "object"}], "lights": [place() | light]}
        ),
        "scene.update": lambda: {"id": pick("scenes"), "objects_block": rng.random() < 0.5},
        "scene.activate": lambda: {"id": pick("scenes") if rng.random() < 0.9 else None},
        "scene.delete": lambda: {"id": pick("scenes") if rng.random() < 0.6 else "gone"},
        "token.create": token,
        "token.move": move,
        "token.update": update,
        "token.delete": lambda: {"id": pick("tokens")},
        "tokens.create": lambda: {"tokens": [token(), token(), token()]},
        "tokens.move": lambda: {"moves": [move(), move()]},
        "tokens.update": lambda: {"updates": [update(), update()]},
        "tokens.delete": lambda: {"ids": [pick("tokens")]},
        "wall.create": lambda: {"scene": pick("scenes"), **place("1", "2"), "door": True},
        "door.set": lambda: {"id": pick("walls", kind="door"), "state": "open"},
        "chat.send": lambda: {"text": rng.choice(_LINES)},
    }


def improvise(rng, view, seats):
    """A seat, a command's name and its arguments."""
    makers = commands(rng, view, seats)
    name = rng.choice([*makers, "chat.send", "chat.send", "token.move", "token.update"])
    seat = seats[0] if rng.random() < 0.6 else rng.choice(seats)
    return seat, name, makers[name]()
