"""Makers of random arguments for the commands of drawings, props and the hotbar."""

from tabard.testing.harness import PICTURES

FOR_PLAYERS = {
    "drawing.create",
    "drawing.update",
    "drawings.update",
    "drawings.delete",
    "drawings.clear",
    "hotbar.set",
    "hotbar.move",
    "hotbar.clear",
}


def commands(rng, view, seats, pick, place):
    def coin(chance=0.5):
        return rng.random() < chance

    def drawing():
        figure = rng.choice(["freehand", "line", "arrow", "rectangle", "ellipse", "text"])
        points = [place() for _ in range({"freehand": 4, "text": 1}.get(figure, 2))]
        look = {"filled": coin(), "hidden": coin(0.2), "text": "Well" * (figure == "text")}
        return {"scene": pick("scenes"), "figure": figure, "points": points, **look}

    def prop():
        size = {"width": rng.randint(1, 4), "height": 1, "angle": rng.randrange(0, 360, 30)}
        return {**place(), **size, "hidden": coin(0.2), "sight_only": coin(0.3)}

    def two(collection):
        return [{"id": id, **place()} for id in dict.fromkeys([pick(collection), pick(collection)])]

    def slot():
        return rng.randint(1, 2)

    saved = {"text": "/r 1d20 + @force"}, {"saved": {"action": "roll", "item_name": "Item"}}
    return {
        "drawing.create": drawing,
        "drawing.update": lambda: {"id": pick("drawings"), **place(), "hidden": coin(0.2)},
        "drawings.update": lambda: {"updates": two("drawings")},
        "drawings.delete": lambda: {"ids": [pick("drawings")]},
        "drawings.clear": lambda: {"scene": pick("scenes"), "everyones": coin(0.2)},
        "prop.create": lambda: {"scene": pick("scenes"), "picture": PICTURES[0], **prop()},
        "prop.update": lambda: {"id": pick("props"), **prop(), "stack": "back"},
        "prop.delete": lambda: {"id": pick("props")},
        "props.create": lambda: {
            "props": [{"scene": pick("scenes"), "picture": PICTURES[0], **prop()} for _ in range(2)]
        },
        "props.update": lambda: {"updates": two("props")},
        "props.delete": lambda: {"ids": [pick("props"), pick("props")]},
        "hotbar.set": lambda: {"place": slot(), "label": "Roll", **rng.choice(saved)},
        "hotbar.move": lambda: {"place": slot(), "to": slot()},
        "hotbar.clear": lambda: {"place": slot()},
    }
