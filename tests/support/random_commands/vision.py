"""Makers of random arguments for the commands of walls, doors, lights and fog."""

FOR_PLAYERS = {"door.set"}


def commands(rng, view, seats, pick, place):
    def coin(chance=0.5):
        return rng.random() < chance

    def blocking_traits():
        return {
            "door": coin(),
            "secret": coin(0.2),
            "solid": coin(0.8),
            "sight": rng.choice(["blocks", "blocks", "limited", "none"]),
            "way": rng.choice(["both", "both", "left", "right"]),
        }

    def wall():
        return {"scene": pick("scenes"), **place("1", "2"), **blocking_traits()}

    def over_a_wall():
        under = view["walls"].get(pick("walls"))
        if not under:
            return wall()
        middle = {f"{axis}2": (under[f"{axis}1"] + under[f"{axis}2"]) / 2 for axis in "xy"}
        return {key: under[key] for key in ("scene", "x1", "y1")} | middle | blocking_traits()

    def fog():
        return {"scene": pick("scenes"), "hide": coin(0.4)}

    return {
        "wall.create": lambda: over_a_wall() if coin(0.3) else wall(),
        "wall.split": lambda: {"id": pick("walls"), **place()},
        "walls.create": lambda: {"walls": [wall(), wall(), wall()]},
        "walls.update": lambda: {
            "updates": [{"id": pick("walls"), **place("2"), **blocking_traits()}]
        },
        "walls.delete": lambda: {"ids": [pick("walls")]},
        "door.set": lambda: {
            "id": pick("walls", kind="door"),
            "state": rng.choice(["open", "closed"]),
        },
        "light.create": lambda: {"scene": pick("scenes"), **place()},
        "light.update": lambda: {"id": pick("lights"), **place(), "hidden": coin(0.2)},
        "light.delete": lambda: {"id": pick("lights")},
        "fog.paint": lambda: fog() | {"points": [place(), place()], "radius": 1},
        "fog.fill": fog,
        "fog.reset": lambda: {"scene": pick("scenes"), "seat": rng.choice([None, seats[2].id])},
        "scene.send": lambda: {
            "seats": [rng.choice(seats).id],
            "scene": pick("scenes") if coin() else None,
        },
        "game.pause": lambda: {"paused": coin(0.2)},
    }
