"""Makers of random arguments for the commands of notes, pins and roll tables."""

FOR_PLAYERS = {"note.create", "note.update", "note.delete", "table.roll"}

_TEXTS = ("# Inn\n\nWarm.", "Warm [gm]and cursed[/gm].\n\n- ale", "[MJ]\nA trap", "")


def commands(rng, view, seats, pick, place):
    def readers():
        return rng.choice([{}, {"everyone": rng.random() < 0.7}, {"seats": [seats[2].id]}])

    def edit():
        id = pick("notes")
        base = view["notes"].get(id, {}).get("text", "")
        return {"id": id} | rng.choice([readers(), {"text": rng.choice(_TEXTS), "base": base}])

    def rows():
        ranges = [{"text": "[[1d4]] rats", "range": "1-3"}, {"text": "Owl", "range": "4"}]
        return {"rows": rng.choice([ranges, [{"text": "Rain", "weight": 2}, {"text": "Sun"}]])}

    def pin():
        note = pick("notes") if view["notes"] and rng.random() < 0.7 else None
        name, hidden = rng.choice(["", "Well"]), rng.random() < 0.2
        return {**place(), "name": name, "hidden": hidden, "note": note}

    def note():
        return {"name": "Inn", "text": rng.choice(_TEXTS), "open": rng.random() < 0.5}

    return {
        "note.create": lambda: note() | readers(),
        "note.update": edit,
        "note.show": lambda: {"id": pick("notes")},
        "note.delete": lambda: {"id": pick("notes")},
        "pin.create": lambda: {"scene": pick("scenes"), **pin()},
        "pin.update": lambda: {"id": pick("pins"), **pin()},
        "pin.delete": lambda: {"id": pick("pins")},
        "table.create": lambda: {"name": "Weather", **rows(), **readers()},
        "table.update": lambda: {"id": pick("tables"), **rows(), **readers()},
        "table.delete": lambda: {"id": pick("tables")},
        "table.roll": lambda: {
            "id": pick("tables"),
            "mode": rng.choice([None, "public", "gm", "blind", "self"]),
        },
    }
