"""A station whose computer is one click from being hacked."""

from tabard.rules import Stagehand
from tabard.systems.polaris.demo.cast import CORE, DIVER, HACKER, OTHERS, Part

_ADVICE = (
    "Send the players their links, then press the button above the map: Nessa breaks into the"
    " station’s computer. Then come the vault door, the booby trap and the logbook: select a"
    " character and click one. The guards, and the creatures outside, are for a combat.",
    "Envoyez leurs liens aux joueurs, puis suivez le bouton au-dessus de la carte : Nessa pirate"
    " l’ordinateur de la station. Viennent ensuite la porte du coffre, la charge piégée et le"
    " journal de bord : sélectionnez un personnage et cliquez dessus. Les gardes, et les"
    " créatures dehors, sont là pour un combat.",
)


def build(stage: Stagehand) -> None:
    stage.do("settings.update", values={"npcs_answer": True, "wounds_shown": True})
    name = stage.words("Thetis Station", "Station Thétis")
    look = {"width": 30, "height": 20, "picture": stage.picture("station"), "grid_shown": False}
    scene = stage.do("scene.create", name=name, **look)["id"]
    hacker, _ = (
        _enter(stage, scene, one, stage.player(stage.words(*one.name))) for one in (HACKER, DIVER)
    )
    core, *_ = [_enter(stage, scene, one) for one in (CORE, *OTHERS)]
    stage.do("encounter.create", scene=scene, kind="intrusion", tokens=[hacker, core])
    stage.do("scene.activate", id=scene)
    stage.do("chat.send", text=f"/w gm {stage.words(*_ADVICE)}")


def _enter(stage: Stagehand, scene: str, part: Part, seat: str | None = None) -> str:
    """Its first token's id."""
    actor = stage.do(
        "actor.create",
        kind=part.kind,
        name=stage.words(*part.name),
        picture=part.picture and stage.picture(part.picture),
        size=part.size,
        owner=seat,
        sharing="all" if seat or part.kind == "device" else "owner",
        values=dict(part.values),
        items=[
            {"kind": kind, "name": stage.words(*name), "values": dict(values)}
            for kind, name, values in part.entries
        ],
    )["id"]
    place = {"x": part.at[0], "y": part.at[1], "count": part.count, "linked": part.count == 1}
    token: str = stage.do("actor.place", id=actor, scene=scene, **place)["ids"][0]
    if part.glyph:
        stage.do("token.update", id=token, glyph=part.glyph)
    return token
