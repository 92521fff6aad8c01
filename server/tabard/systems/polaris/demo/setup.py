"""The demo's scene: a station whose computer is one click from being hacked."""

from tabard.rules import Stagehand
from tabard.systems.polaris.demo.actors import CORE, DIVER, HACKER, OTHERS, DemoActor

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
    scene = stage.create_scene(("Thetis Station", "Station Thétis"), "station", grid_shown=False)
    cast = (HACKER, DIVER, CORE, *OTHERS)
    hacker, _, core, *_ = [_place_actor(stage, scene, member) for member in cast]
    stage.do("encounter.create", scene=scene, kind="intrusion", tokens=[hacker, core])
    stage.do("scene.activate", id=scene)
    stage.advise(*_ADVICE)


def _place_actor(stage: Stagehand, scene: str, member: DemoActor) -> str:
    """Create an actor, place its tokens, and return the first token's id."""
    actor = stage.create_actor(
        member.kind,
        member.name,
        member.picture,
        played=member.played,
        items=member.entries,
        size=member.size,
        sharing="all" if member.played or member.kind == "device" else "owner",
        values=member.values,
    )["id"]
    token = stage.place(actor, scene, member.at, member.count)[0]
    if member.glyph:
        stage.do("token.update", id=token, glyph=member.glyph)
    return token
