"""Takes a snapshot of a scene from one seat's view, with the picture that the view masks."""

from typing import NamedTuple

from tabard.engine.state import State
from tabard.geometry.regions import Region
from tabard.history.reader import HistoryReader
from tabard.table.scenes import Scene
from tabard_protocol.records import SceneView, TokenView
from tabard_protocol.sight import ExploredView, Shape, SightView


class SceneBackground(NamedTuple):
    """A scene's picture and size, and the parts of it that a seat may be shown."""

    picture: str | None
    width: float
    height: float
    known: Shape | None
    """What is in sight or explored, in polygons that may overlap. None is the whole scene."""
    veil: Shape
    """The fog that the GM has painted."""


class SceneSnapshot(NamedTuple):
    """A scene and its tokens at one moment, as one seat saw them."""

    background: SceneBackground
    tokens: tuple[TokenView, ...]
    combatants: frozenset[str]
    """The tokens of the encounters that go on."""
    fallen: frozenset[str]


def take_scene_snapshot(reader: HistoryReader, state: State, id: str) -> SceneSnapshot:
    view = reader.view(state)
    scene = SceneView.model_validate(view["scenes"][id])
    known, veil = None, Shape()
    if reader.seat.role != "gm" and id in view["sight"]:
        sight = SightView.model_validate(view["sight"][id])
        known, veil = sight.area, sight.veil
    if known is not None:
        explored = map(ExploredView.model_validate, view["explored"].values())
        known += tuple(polygon for tile in explored if tile.scene == id for polygon in tile.area)
    tokens = [TokenView.model_validate(t) for t in view["tokens"].values() if t["scene"] == id]
    ongoing = {key for key, encounter in view["encounters"].items() if not encounter["ended"]}
    listed = [
        combatant for combatant in view["combatants"].values() if combatant["encounter"] in ongoing
    ]
    stored = state.get(Scene, id)
    picture = stored.picture if stored and scene.masked else scene.picture
    return SceneSnapshot(
        SceneBackground(picture, scene.width, scene.height, known, veil),
        tuple(tokens),
        combatants=frozenset(combatant["token"] for combatant in listed)
        & {token.id for token in tokens},
        fallen=frozenset(combatant["token"] for combatant in listed if combatant["out"]),
    )


def more_explored_snapshot(earlier: SceneSnapshot, later: SceneSnapshot) -> SceneSnapshot:
    """Return the later snapshot, unless sight limits both and it shows less of the scene."""
    was, now = earlier.background.known, later.background.known
    if was is None or now is None:
        return later
    return earlier if Region.from_shape(was).area > Region.from_shape(now).area else later
