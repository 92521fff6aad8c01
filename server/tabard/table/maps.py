"""A whole map, with its walls, doors, lights and tokens, as one entry."""

from pydantic import Field

from tabard.engine.commands import Context, Outcome
from tabard.engine.entries import created, event
from tabard.engine.features import Feature
from tabard.engine.state import Record
from tabard.table.arguments import Radius
from tabard.table.handling import Size
from tabard.table.lights import FLAME, Light
from tabard.table.scenes import SceneCreate, new_scene
from tabard.table.tokens import Token
from tabard.table.walls import Masonry, Wall
from tabard_protocol.messages import Point
from tabard_protocol.model import Colour, Name, Plain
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


class MapToken(Point):
    name: Name
    size: Size = 1
    colour: Colour
    hidden: bool = False
    sight: Radius | None = None
    darkvision: Radius = 0
    light_bright: Radius = 0
    light_dim: Radius = 0
    light_colour: Colour = FLAME


_BARE: Plain = {
    "facing": 0,
    "picture": None,
    "owner": None,
    "bars": (),
    "bars_shown": False,
    "conditions": (),
}


class SceneImport(SceneCreate):
    baked_lighting: bool = False
    walls: list[MapWall]
    lights: list[MapLight]
    tokens: list[MapToken] = Field(default_factory=list)


@FEATURE.command("scene.import")
def import_scene(context: Context, args: SceneImport) -> Outcome:
    scene = new_scene(context, args)
    records: list[Record] = [scene]
    records += (Wall(id=context.new_id(), scene=scene.id, **vars(wall)) for wall in args.walls)
    records += (Light(id=context.new_id(), scene=scene.id, **vars(light)) for light in args.lights)
    records += (Token(id=context.new_id(), scene=scene.id, **vars(t), **_BARE) for t in args.tokens)
    return Outcome([event("scene.imported", map(created, records))], {"id": scene.id})
