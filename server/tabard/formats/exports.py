"""A scene as a Universal VTT file, with the account of what that format cannot hold."""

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
from tabard.formats.pictures import open_picture
from tabard.formats.tiles import LONGEST_WHOLE, measure
from tabard.table.lights import Light
from tabard.table.scenes import P, Placed, Scene, lying_on
from tabard.table.tokens import Token
from tabard.table.walls import Wall
from tabard_protocol.exchange import EXPORT_SENTENCES, ExportCode, ExportNote, ExportReport
from tabard_protocol.model import Plain

SUFFIX = ".dd2vtt"

_BLOCK = 3 << 16
"""A multiple of 3, so that the blocks' base64 can be joined."""
_BLANK_CELL = 70
_BLANK_FLOOR = "#cdbf9f"
_UNWRITTEN = "drawings", "props", "pins", "templates"


@dataclass(frozen=True, slots=True)
class Export:
    document: Plain
    """All but the picture."""
    picture: Path | None
    pixels: tuple[int, int]
    report: ExportReport

    def blocks(self) -> Iterator[bytes]:
        """The picture is encoded piece by piece: it may weigh hundreds of megabytes."""
        with self._picture() as picture:
            yield json.dumps(self.document).removesuffix("}").encode() + b', "image": "'
            while block := picture.read(_BLOCK):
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
            else Image.new("RGB", self.pixels, _BLANK_FLOOR)
        ) as image:
            image.save(file, "PNG")
        file.seek(0)
        return file


def export_uvtt(state: State, scene: Scene, picture: Path | None, *, reveal: bool) -> Export:
    """Unless `reveal`, a secret door is written as the wall that players take it for."""
    lost: Counter[ExportCode] = Counter()
    lines: dict[str, list[Wall]] = {"wall": [], "object": [], "portal": []}
    for wall in _on(state, scene, Wall):
        if role := _role(wall, lost, reveal=reveal):
            lines[role].append(wall)
    lights = [light for light in _on(state, scene, Light) if not light.hidden]
    lost["hidden_lights"] = len(_on(state, scene, Light)) - len(lights)
    lost["light_radii"] = sum(not isclose(2 * one.bright, _reach(one)) for one in lights)
    lost["tokens"] = len(_on(state, scene, Token))
    others = (record for name in _UNWRITTEN for record in state.records(name).values())
    lost["furnishings"] = sum(isinstance(one, Placed) and one.scene == scene.id for one in others)
    lost["grid"] = scene.grid != "square" or bool(scene.grid_x % 1 or scene.grid_y % 1)

    blank_cell = max(1, min(_BLANK_CELL, int(LONGEST_WHOLE / max(scene.width, scene.height))))
    blank = round(scene.width * blank_cell), round(scene.height * blank_cell)
    width, height = measure(picture) if picture else blank
    lost["picture_blank"] = picture is None
    lost["picture_stretched"] = abs(width * scene.height / (height * scene.width) - 1) > 0.02

    ambient = f"{round(255 * (1 - scene.darkness)):02x}"
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point(0, 0),
            "map_size": _point(scene.width, scene.height),
            "pixels_per_grid": _tidy(width / scene.width),
        },
        "line_of_sight": list(map(_ends, lines["wall"])),
        "objects_line_of_sight": list(map(_ends, lines["object"])),
        "portals": list(map(_portal, lines["portal"])),
        "environment": {
            "baked_lighting": scene.baked_lighting,
            "ambient_light": "ff" + 3 * ambient,
        },
        "lights": list(map(_light, lights)),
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
    return Export(document, picture, (width, height), report)


def _role(wall: Wall, lost: Counter[ExportCode], *, reveal: bool) -> str | None:
    """Which of the format's lists takes it, if any."""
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


def _on(state: State, scene: Scene, kind: type[P]) -> list[P]:
    return sorted(lying_on(state, kind, scene.id), key=lambda one: one.id)


def _tidy(value: float) -> float:
    rounded = round(value, 6)
    return int(rounded) if rounded % 1 == 0 else rounded


def _point(x: float, y: float) -> Plain:
    return {"x": _tidy(x), "y": _tidy(y)}


def _ends(wall: Wall) -> list[Plain]:
    return [_point(wall.x1, wall.y1), _point(wall.x2, wall.y2)]


def _portal(wall: Wall) -> Plain:
    """Programs take a portal that is not closed for a window, so an open door is written closed."""
    return {
        "position": _point((wall.x1 + wall.x2) / 2, (wall.y1 + wall.y2) / 2),
        "bounds": _ends(wall),
        "rotation": _tidy(atan2(wall.y2 - wall.y1, wall.x2 - wall.x1)),
        "closed": wall.sight != "none",
        "freestanding": False,
    }


def _reach(light: Light) -> float:
    return max(light.bright, light.dim)


def _light(light: Light) -> Plain:
    return {
        "position": _point(light.x, light.y),
        "range": _tidy(_reach(light)),
        "intensity": _tidy(light.intensity),
        "color": "ff" + light.colour[1:].lower(),
        "shadows": True,
    }
