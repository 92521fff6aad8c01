"""Builds the generic demo: two maps, a few tokens and some dice."""

from importlib.resources import files

from tabard.demo import chapel_cast
from tabard.formats.maps import read_map
from tabard.rules import Stagehand
from tabard_protocol.model import Plain

_ART = files("tabard.demo") / "art"


def token_args(
    stage: Stagehand, token: chapel_cast.DemoToken, scene: str, owner: str | None = None
) -> Plain:
    value, maximum = token.health
    colour = "#5fbf77" if owner else "#e5645a"
    bar = {
        "label": stage.words(*chapel_cast.HEALTH_LABEL),
        "value": value,
        "max": maximum,
        "colour": colour,
    }
    return {
        "scene": scene,
        "name": stage.words(*token.name),
        "picture": stage.picture(token.art),
        "owner": owner,
        "bars": [bar],
        "bars_shown": owner is not None,
        "conditions": list(token.conditions),
    } | {key: getattr(token, key) for key in ("x", "y", "facing", "size", "hidden")}


def import_demo_map(stage: Stagehand, art: str) -> str:
    """Import one of the demo's maps, and return its scene's id."""
    title, _ = chapel_cast.SCENES[art]
    imported = read_map((_ART / f"{art}.json").read_bytes(), art)
    imported.override_vision(False)
    args = imported.scene(stage.words(*title)).plain() | {"picture": stage.picture(art)}
    return str(stage.do("scene.import", **args)["id"])


def build_chapel(stage: Stagehand) -> None:
    owners = [stage.player(hero.key) for hero in chapel_cast.HEROES]
    scenes = []
    for art, (_, foes) in chapel_cast.SCENES.items():
        scenes.append(import_demo_map(stage, art))
        stage.do("tokens.create", tokens=[token_args(stage, foe, scenes[-1]) for foe in foes])
    heroes = [
        token_args(stage, hero, scenes[0], owner)
        for hero, owner in zip(chapel_cast.HEROES, owners, strict=True)
    ]
    below = [
        hero | {"scene": scenes[1]} | there
        for hero, there in zip(heroes, chapel_cast.HEROES_IN_CRYPT, strict=True)
    ]
    stage.do("tokens.create", tokens=[*heroes, *below])
    stage.do("scene.update", id=scenes[1], vision=True, darkness=1, objects_block=True)
    stage.do("scene.activate", id=scenes[0])
    for line in chapel_cast.CHAT_MESSAGES:
        stage.do("chat.send", text=stage.words(*line))
