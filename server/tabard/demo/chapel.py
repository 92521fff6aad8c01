"""The plain demo: two maps, a few tokens and some dice."""

from importlib.resources import files

from tabard.demo import chapel_cast
from tabard.formats.maps import read_map
from tabard.rules import Stagehand
from tabard_protocol.model import Plain

_ART = files("tabard.demo") / "art"


def token_args(
    stage: Stagehand, figure: chapel_cast.DemoToken, scene: str, owner: str | None = None
) -> Plain:
    value, most = figure.health
    colour = "#5fbf77" if owner else "#e5645a"
    bar = {
        "label": stage.words(*chapel_cast.HEALTH_LABEL),
        "value": value,
        "max": most,
        "colour": colour,
    }
    return {
        "scene": scene,
        "name": stage.words(*figure.name),
        "picture": stage.picture(figure.art),
        "owner": owner,
        "bars": [bar],
        "bars_shown": owner is not None,
        "conditions": list(figure.conditions),
    } | {key: getattr(figure, key) for key in ("x", "y", "facing", "size", "hidden")}


def import_demo_map(stage: Stagehand, art: str) -> str:
    """Its scene's id."""
    title, _ = chapel_cast.SCENES[art]
    plan = read_map((_ART / f"{art}.json").read_bytes(), art)
    plan.override_vision(False)
    args = plan.scene(stage.words(*title)).plain() | {"picture": stage.picture(art)}
    return str(stage.do("scene.import", **args)["id"])


def build_chapel(stage: Stagehand) -> None:
    owners = [stage.player(hero.key) for hero in chapel_cast.HEROES]
    scenes = []
    for art, (_, foes) in chapel_cast.SCENES.items():
        scenes.append(import_demo_map(stage, art))
        stage.do("tokens.create", tokens=[token_args(stage, foe, scenes[-1]) for foe in foes])
    heroes = [
        token_args(stage, one, scenes[0], by)
        for one, by in zip(chapel_cast.HEROES, owners, strict=True)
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
