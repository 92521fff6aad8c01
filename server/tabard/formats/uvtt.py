"""Reads Universal VTT (.dd2vtt, .uvtt, .df2vtt): JSON, in cells, with its picture inside."""

import base64
import binascii
import re
from collections.abc import Iterator
from itertools import pairwise

from tabard.formats.imported_map import (
    MAX_COORDINATE,
    MAX_RANGE_CELLS,
    ImportedMap,
    check_part_count,
    parse_colour,
)
from tabard.formats.json_text import JsonObject, as_bool, as_number, list_member, member
from tabard.formats.pictures import PictureFile, extension, read_picture
from tabard.geometry.grids import Point
from tabard.table.map_import import MapLight, MapWall
from tabard.table.scenes import MAX_SCENE_SIDE
from tabard_protocol.records import DoorState, WallKind, WallSight
from tabard_protocol.refusals import Refusal

_MAX_PATH_LENGTH = 4096


def is_uvtt(document: JsonObject) -> bool:
    return not document.keys().isdisjoint({"resolution", "line_of_sight"})


def read_uvtt(document: JsonObject) -> ImportedMap:
    resolution = document.get("resolution")
    picture = _read_embedded_picture(document.get("image"))
    width, height = _read_size(resolution, picture)
    baked = as_bool(member(document, "environment", "baked_lighting"), False)
    imported = ImportedMap(width, height, picture, baked, cut_doorways=True)

    written_origin = member(resolution, "map_origin")
    origin = _read_point(written_origin) if written_origin else (0, 0)
    if origin is None:
        raise Refusal("map_invalid", field="resolution.map_origin")
    keys = "line_of_sight", "objects_line_of_sight", "portals", "lights"
    lines, objects, portals, written_lights = (list_member(document, key) for key in keys)
    segments = (max(len(line) - 1, 1) if isinstance(line, list) else 1 for line in lines + objects)
    check_part_count(sum(segments) + len(portals) + len(written_lights))
    parts = {
        "wall": list(_read_polylines(lines, origin, "wall")),
        "object": list(_read_polylines(objects, origin, "object")),
        "door": [_read_portal(portal, origin) for portal in portals],
    }
    walls = [wall for alike in parts.values() for wall in alike]
    lights = [_read_light(light, origin) for light in written_lights]
    imported.counts.update({kind: len(alike) for kind, alike in parts.items()}, light=len(lights))
    imported.set_walls_and_lights(
        [wall for wall in walls if wall], [light for light in lights if light]
    )

    imported.warn("unreadable_parts", count=sum(part is None for part in (*walls, *lights)))
    if picture is None:
        imported.warn("picture_missing")
    else:
        imported.warn_if_stretched(picture.width, picture.height)
    if any(wall.kind == "object" for wall in imported.walls):
        imported.warn("objects_do_not_block")
    imported.warn("portals_open", count=sum(wall.sight == "none" for wall in imported.walls))
    # With no light to see by, or with the light already painted, darkness would only hide the map.
    if any(light.dim for light in imported.lights) and not baked:
        ambient = parse_colour(member(document, "environment", "ambient_light"))
        imported.settings["darkness"] = round(1 - max(bytes.fromhex(ambient[1:])) / 255, 2)
    return imported


def _read_embedded_picture(written: object) -> PictureFile | None:
    """Decode the picture. Return None if the file names a path instead, which is never opened."""
    if not isinstance(written, str):
        return None
    text = re.sub(r"^\s*data:[^,]*,", "", written)
    try:
        data = base64.urlsafe_b64decode(text.encode() + b"==")
    except (binascii.Error, UnicodeError):
        data = None
    if len(text) <= _MAX_PATH_LENGTH and not (data and extension(data)):
        return None
    if data is None:
        raise Refusal("picture_damaged")
    return read_picture(data)


def _read_size(resolution: object, picture: PictureFile | None) -> Point:
    written = member(resolution, "map_size")
    size = _read_point(written)
    pixels = as_number(member(resolution, "pixels_per_grid"))
    if written is None and picture and pixels:
        size = picture.width / pixels, picture.height / pixels
    if size is None or not all(1 <= side <= MAX_SCENE_SIDE for side in size):
        raise Refusal("map_invalid", field="resolution.map_size")
    return size


def _read_point(value: object, origin: Point = (0, 0)) -> Point | None:
    x, y = as_number(member(value, "x")), as_number(member(value, "y"))
    if x is None or y is None:
        return None
    # Rounding removes the binary noise of the subtraction; files have six decimals.
    point = round(x - origin[0], 9), round(y - origin[1], 9)
    return point if max(map(abs, point)) <= MAX_COORDINATE else None


def _make_wall(
    start: Point | None, end: Point | None, kind: WallKind, sight: WallSight = "blocks"
) -> MapWall | None:
    if start is None or end is None:
        return None
    state: DoorState | None = "closed" if kind == "door" else None
    (x1, y1), (x2, y2) = start, end
    return MapWall(x1=x1, y1=y1, x2=x2, y2=y2, kind=kind, state=state, sight=sight)


def _read_polylines(lines: list[object], origin: Point, kind: WallKind) -> Iterator[MapWall | None]:
    for line in lines:
        if isinstance(line, list):
            points = [_read_point(point, origin) for point in line]
            yield from (_make_wall(start, end, kind) for start, end in pairwise(points))
        else:
            yield None


def _read_portal(portal: object, origin: Point) -> MapWall | None:
    bounds = member(portal, "bounds")
    if not isinstance(bounds, list) or len(bounds) < 2:
        return None
    # An open portal is usually a window. As a glazed door, it serves for both.
    sight: WallSight = "blocks" if as_bool(member(portal, "closed"), True) else "none"
    return _make_wall(
        _read_point(bounds[0], origin), _read_point(bounds[-1], origin), "door", sight
    )


def _read_light(light: object, origin: Point) -> MapLight | None:
    at, reach = _read_point(member(light, "position"), origin), as_number(member(light, "range"))
    if at is None or reach is None or reach < 0:
        return None
    intensity = as_number(member(light, "intensity"))
    reach = min(reach, MAX_RANGE_CELLS)
    return MapLight(
        x=at[0],
        y=at[1],
        bright=reach / 2,
        dim=reach,
        colour=parse_colour(member(light, "color")),
        intensity=1 if intensity is None else min(max(intensity, 0), 100),
    )
