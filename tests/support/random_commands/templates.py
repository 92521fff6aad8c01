"""Makers of random arguments for the commands of area templates."""

FOR_PLAYERS = {"template.create", "template.update", "template.delete"}


def commands(rng, view, seats, pick, place):
    def secrecy():
        return {"hidden": rng.random() < 0.7} if rng.random() < 0.3 else {}

    def create():
        shape = rng.choice(["circle", "cone", "line", "rectangle"])
        return {"scene": pick("scenes"), "shape": shape, "length": 3, **place(), **secrecy()}

    return {
        "template.create": create,
        "template.update": lambda: {"id": pick("templates"), "facing": 45, **place(), **secrecy()},
        "template.delete": lambda: {"id": pick("templates")},
    }
