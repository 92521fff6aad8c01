"""Makers of random arguments for the commands of sounds, and of imported sheets and items."""

from tests.support.samples.sounds import CHIME

FOR_PLAYERS = {"actor.import", "item.import"}


def commands(rng, view, seats, pick, place):
    def sound():
        return {"id": pick("sounds")}

    def line():
        return {"kind": "resource", "name": "Luck", "values": {"value": rng.randint(0, 9)}}

    def character():
        sheet = {"kind": "character", "name": "Guest", "items": [line()], "gm_notes": "hush"}
        at = {"scene": pick("scenes"), **place()} if rng.random() < 0.5 else None
        return {"system": "generic", "sheet": sheet, "at": at}

    return {
        "sound.create": lambda: {"title": "Dirge", "sound": CHIME.name, "duration": 30},
        "sound.update": lambda: sound() | {"loop": rng.random() < 0.5, "volume": rng.random()},
        "sound.delete": sound,
        "sound.play": sound,
        "sound.pause": sound,
        "sound.stop": sound,
        "sounds.stop": dict,
        "actor.import": character,
        "item.import": lambda: {"system": "generic", "item": line(), "actor": pick("actors")},
    }
