"""Short readings of an imported map, and a way to turn its numbers into strings."""


def ends(wall):
    return wall.x1, wall.y1, wall.x2, wall.y2


def notes(plan):
    return {note.code: note.values for note in plan.notes}


def quoted(value):
    if isinstance(value, dict):
        return {key: quoted(nested) for key, nested in reversed(value.items())}
    return [*map(quoted, value)] if isinstance(value, list) else str(value)
