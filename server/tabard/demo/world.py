"""Furnishing the demo, with the same commands as a GM's."""

from importlib.resources import files

from tabard.demo import cast
from tabard.formats.maps import read_map
from tabard.formats.pictures import Picture, read_picture
from tabard.store import seats, worlds
from tabard.store.ledger import Ledger
from tabard.store.storage import Storage
from tabard_protocol.model import Language, Plain

_ART = files("tabard.demo") / "art"


def create_demo(
    storage: Storage, language: Language, name: str | None = None, system: str = "generic"
) -> str:
    """In one transaction, so that no half-made demo can be left behind."""
    pictures = _store_pictures(storage)

    def token(figure: cast.Figure, scene: str, owner: str | None = None) -> Plain:
        value, most = figure.health
        colour = "#5fbf77" if owner else "#e5645a"
        bar = {"label": cast.HEALTH.spoken(language), "value": value, "max": most, "colour": colour}
        return {
            "scene": scene,
            "name": figure.name.spoken(language),
            "picture": pictures[figure.art].name,
            "owner": owner,
            "bars": [bar],
            "bars_shown": owner is not None,
            "conditions": list(figure.conditions),
        } | {key: getattr(figure, key) for key in ("x", "y", "facing", "size", "hidden")}

    with storage.database.writing() as session:
        world = worlds.create(session, name or cast.WORLD.spoken(language), system)
        seats.host_seat(session, world, cast.Words("GM", "MJ").spoken(language))
        owners = [seats.create(session, world, "player", hero.name.en) for hero in cast.HEROES]
        ledger = Ledger(session, world, storage.sources)
        scenes = []
        for art, (title, foes) in cast.SCENES.items():
            plan = read_map((_ART / f"{art}.json").read_bytes(), art)
            plan.picture = pictures[art]
            args = plan.scene(title.spoken(language)).plain()
            scenes.append(ledger.write(session, "scene.import", args).result["id"])
            ledger.write(session, "tokens.create", {"tokens": [token(f, scenes[-1]) for f in foes]})
        heroes = [token(hero, scenes[0], by) for hero, by in zip(cast.HEROES, owners, strict=True)]
        ledger.write(session, "tokens.create", {"tokens": heroes})
        ledger.write(session, "scene.activate", {"id": scenes[0]})
        for line in cast.CHAT:
            ledger.write(session, "chat.send", {"text": line.spoken(language)})
    return world


def _store_pictures(storage: Storage) -> dict[str, Picture]:
    pictures = {
        file.name.removesuffix(".webp"): read_picture(file.read_bytes())
        for file in _ART.iterdir()
        if file.name.endswith(".webp")
    }
    for picture in pictures.values():
        storage.pictures.add(picture)
    return pictures
