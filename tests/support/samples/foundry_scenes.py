"""A small Foundry scene of our own, as each version of Foundry writes it."""


def cellar(version=12, shift=(0, 0), **fields):
    """Return a scene of 1000 x 800 px in cells of 100, whose picture begins at (300, 200)."""
    scene = {
        "name": "Cave d’Éloi",
        "width": 1000,
        "height": 800,
        "padding": 0.25,
        "tokenVision": True,
        "walls": [{"c": [500, 300, 500, 700]}],
        "lights": [{"x": 400, "y": 400, "config": {"dim": 6, "bright": 3, "color": "#FF8800"}}],
        "tokens": [{"name": "Rat", "x": 700, "y": 300, "width": 2, "height": 2, "hidden": True}],
    }
    grid = {"size": 100, "type": 1, "distance": 1.5, "units": "m"}
    shifts = {"shiftX": shift[0], "shiftY": shift[1]}
    if version == 9:
        scene |= shifts | {"grid": 100, "gridType": 1, "gridDistance": 1.5, "gridUnits": "m"}
    elif version < 14:
        scene |= {"grid": grid, "background": {"offsetX": shift[0], "offsetY": shift[1]}}
    else:
        levels = [{"_id": "attic"}, {"_id": "cellar", "background": {"src": None}}]
        scene |= shifts | {"grid": grid, "levels": levels, "initialLevel": "cellar"}
    return scene | fields


def wall(**fields):
    return {"c": [500, 300, 500, 700]} | fields
