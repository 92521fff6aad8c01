"""A scene at one moment, made from one seat's view, and from the picture that it masks."""

from typing import NamedTuple

from tabard.engine.state import State
from tabard.geometry.regions import Region
from tabard.history.reader import HistoryReader
from tabard.table.scenes import Scene
from tabard_protocol.records import SceneView, TokenView
from tabard_protocol.sight import ExploredView, Shape, SightView


class SceneBackground(NamedTuple):
    picture: str | None
    width: float
    height: float
    known: Shape | None
    """What is in sight or explored, in polygons that may overlap. None is the whole scene."""
    veil: Shape


class SceneSnapshot(NamedTuple):
    ground: SceneBackground
    tokens: tuple[TokenView, ...]
    fighters: frozenset[str]
    """The tokens of the encounters that go on."""
    fallen: frozenset[str]


def take_scene_snapshot(chronicle: HistoryReader, state: State, id: str) -> SceneSnapshot:
    view = chronicle.view(state)
    scene = SceneView.model_validate(view["scenes"][id])
    known, veil = None, Shape()
    if chronicle.seat.role != "gm" and id in view["sight"]:
        sight = SightView.model_validate(view["sight"][id])
        known, veil = sight.area, sight.veil
    if known is not None:
        explored = map(ExploredView.model_validate, view["explored"].values())
        known += tuple(polygon for one in explored if one.scene == id for polygon in one.area)
    tokens = [TokenView.model_validate(t) for t in view["tokens"].values() if t["scene"] == id]
    going = {key for key, one in view["encounters"].items() if not one["ended"]}
    listed = [one for one in view["combatants"].values() if one["encounter"] in going]
    stored = state.get(Scene, id)
    picture = stored.picture if stored and scene.masked else scene.picture
    return SceneSnapshot(
        SceneBackground(picture, scene.width, scene.height, known, veil),
        tuple(tokens),
        fighters=frozenset(one["token"] for one in listed) & {one.id for one in tokens},
        fallen=frozenset(one["token"] for one in listed if one["out"]),
    )


def more_explored_snapshot(earlier: SceneSnapshot, later: SceneSnapshot) -> SceneSnapshot:
    """The later of two glimpses of a scene, unless sight limits both and it has less ground."""
    was, now = earlier.ground.known, later.ground.known
    if was is None or now is None:
        return later
    return earlier if Region.from_shape(was).area > Region.from_shape(now).area else later
