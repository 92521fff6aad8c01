"""A whole map, with its walls, doors and lights, as one entry."""

from tabard.engine.commands import Context, Outcome
from tabard.engine.entries import created, event
from tabard.engine.features import Feature
from tabard.engine.state import Record
from tabard.table.lights import Light
from tabard.table.scenes import SceneCreate, new_scene
from tabard.table.walls import Masonry, Wall
from tabard_protocol.messages import Point
from tabard_protocol.model import Colour
from tabard_protocol.records import DoorState, WallKind

FEATURE = Feature()


class MapWall(Masonry):
    kind: WallKind
    state: DoorState | None = None


class MapLight(Point):
    bright: float
    dim: float
    colour: Colour
    intensity: float
    hidden: bool = False


class SceneImport(SceneCreate):
    baked_lighting: bool = False
    walls: list[MapWall]
    lights: list[MapLight]


@FEATURE.command("scene.import")
def import_scene(context: Context, args: SceneImport) -> Outcome:
    scene = new_scene(context, args)
    records: list[Record] = [scene]
    records += (Wall(id=context.new_id(), scene=scene.id, **vars(wall)) for wall in args.walls)
    records += (Light(id=context.new_id(), scene=scene.id, **vars(light)) for light in args.lights)
    return Outcome([event("scene.imported", map(created, records))], {"id": scene.id})
