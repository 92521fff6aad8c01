"""Writes a scene as a Universal VTT file, and reports what that format cannot hold."""

import base64
import io
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import atan2, isclose
from pathlib import Path
from typing import IO

from PIL import Image

from tabard.engine.state import State
from tabard.formats.json_text import int_if_whole
from tabard.formats.pictures import open_picture
from tabard.formats.tiles import MAX_UNTILED_SIDE, measure_picture
from tabard.table.lights import Light
from tabard.table.picture_proportions import is_stretched
from tabard.table.scenes import P, Scene, SceneRecord, records_on_scene
from tabard.table.tokens import Token
from tabard.table.walls import Wall
from tabard_protocol.map_files import EXPORT_SENTENCES, ExportCode, ExportNote, ExportReport
from tabard_protocol.model import Plain

SUFFIX = ".dd2vtt"

_BLOCK_BYTES = 3 << 16
"""A multiple of 3, so that the blocks' base64 can be joined."""
_BLANK_CELL_PIXELS = 70
_BLANK_COLOUR = "#cdbf9f"
_OMITTED_COLLECTIONS = "drawings", "props", "pins", "templates"


@dataclass(frozen=True, slots=True)
class UvttExport:
    """A Universal VTT file that is ready to be streamed, and the report on it."""

    document: Plain
    """The whole JSON object but its picture."""
    picture: Path | None
    pixels: tuple[int, int]
    report: ExportReport

    def blocks(self) -> Iterator[bytes]:
        """Yield the file block by block, since its picture may weigh hundreds of megabytes."""
        with self._picture() as picture:
            yield json.dumps(self.document).removesuffix("}").encode() + b', "image": "'
            while block := picture.read(_BLOCK_BYTES):
                yield base64.b64encode(block)
        yield b'"}\n'

    def _picture(self) -> IO[bytes]:
        if self.picture and self.picture.suffix != ".gif":
            return self.picture.open("rb")
        # Other programs refuse a file without a picture, or with a GIF.
        file = io.BytesIO()
        with (
            open_picture(self.picture)
            if self.picture
            else Image.new("RGB", self.pixels, _BLANK_COLOUR)
        ) as image:
            image.save(file, "PNG")
        file.seek(0)
        return file


def export_uvtt(state: State, scene: Scene, picture: Path | None, *, reveal: bool) -> UvttExport:
    """Convert a scene. Unless `reveal`, a secret door is written as the wall that players see."""
    lost: Counter[ExportCode] = Counter()
    lines: dict[str, list[Wall]] = {"wall": [], "object": [], "portal": []}
    for wall in _records_on_scene(state, scene, Wall):
        if role := _classify_wall(wall, lost, reveal=reveal):
            lines[role].append(wall)
    all_lights = _records_on_scene(state, scene, Light)
    lights = [light for light in all_lights if not light.hidden]
    lost["hidden_lights"] = len(all_lights) - len(lights)
    lost["light_radii"] = sum(
        not isclose(2 * light.bright, _light_radius(light)) for light in lights
    )
    lost["tokens"] = len(_records_on_scene(state, scene, Token))
    others = (record for name in _OMITTED_COLLECTIONS for record in state.records(name).values())
    lost["furnishings"] = sum(
        isinstance(other, SceneRecord) and other.scene == scene.id for other in others
    )
    lost["grid"] = scene.grid != "square" or bool(scene.grid_x % 1 or scene.grid_y % 1)

    blank_cell = max(
        1, min(_BLANK_CELL_PIXELS, int(MAX_UNTILED_SIDE / max(scene.width, scene.height)))
    )
    blank = round(scene.width * blank_cell), round(scene.height * blank_cell)
    width, height = measure_picture(picture) if picture else blank
    lost["picture_blank"] = picture is None
    lost["picture_stretched"] = is_stretched((width, height), (scene.width, scene.height))

    ambient = f"{round(255 * (1 - scene.darkness)):02x}"
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point_json(0, 0),
            "map_size": _point_json(scene.width, scene.height),
            "pixels_per_grid": _round_number(width / scene.width),
        },
        "line_of_sight": list(map(_wall_ends_json, lines["wall"])),
        "objects_line_of_sight": list(map(_wall_ends_json, lines["object"])),
        "portals": list(map(_portal_json, lines["portal"])),
        "environment": {
            "baked_lighting": scene.baked_lighting,
            "ambient_light": "ff" + 3 * ambient,
        },
        "lights": list(map(_light_json, lights)),
    }
    notes = [ExportNote(code=code, count=lost[code]) for code in EXPORT_SENTENCES if lost[code]]
    report = ExportReport(
        walls=len(lines["wall"]),
        object_walls=len(lines["object"]),
        doors=len(lines["portal"]),
        lights=len(lights),
        warnings=tuple(EXPORT_SENTENCES[note.code].format(count=note.count) for note in notes),
        notes=tuple(notes),
    )
    return UvttExport(document, picture, (width, height), report)


def _classify_wall(wall: Wall, lost: Counter[ExportCode], *, reveal: bool) -> str | None:
    """Return which of the format's lists takes it, if any."""
    if wall.sight == "none" and not wall.solid and wall.kind != "door":
        lost["walls_open"] += 1
        return None
    lost["walls_plain"] += wall.sight == "limited" or wall.way != "both" or not wall.solid
    if wall.kind == "door" and wall.secret:
        lost["secret_doors_shown" if reveal else "secret_doors_walled"] += 1
        if not reveal:
            return "wall"
    if wall.kind == "door":
        lost["door_states"] += wall.state != "closed"
        return "portal"
    if wall.sight == "none":
        lost["windows"] += 1
        return "portal"
    return wall.kind


def _records_on_scene(state: State, scene: Scene, record_type: type[P]) -> list[P]:
    return sorted(records_on_scene(state, record_type, scene.id), key=lambda record: record.id)


def _round_number(value: float) -> float:
    return int_if_whole(round(value, 6))


def _point_json(x: float, y: float) -> Plain:
    return {"x": _round_number(x), "y": _round_number(y)}


def _wall_ends_json(wall: Wall) -> list[Plain]:
    return [_point_json(wall.x1, wall.y1), _point_json(wall.x2, wall.y2)]


def _portal_json(wall: Wall) -> Plain:
    """Describe a door or a window.

    Programs take a portal that is not closed for a window, so an open door is written closed.
    """
    return {
        "position": _point_json((wall.x1 + wall.x2) / 2, (wall.y1 + wall.y2) / 2),
        "bounds": _wall_ends_json(wall),
        "rotation": _round_number(atan2(wall.y2 - wall.y1, wall.x2 - wall.x1)),
        "closed": wall.sight != "none",
        "freestanding": False,
    }


def _light_radius(light: Light) -> float:
    return max(light.bright, light.dim)


def _light_json(light: Light) -> Plain:
    return {
        "position": _point_json(light.x, light.y),
        "range": _round_number(_light_radius(light)),
        "intensity": _round_number(light.intensity),
        "color": "ff" + light.colour[1:].lower(),
        "shadows": True,
    }
