"""What blocks sight on a map. The picture and the Universal VTT file are both made from it."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass

from scripts.art.painting.canvas import Canvas, polar
from scripts.art.painting.pixel_arrays import PIXELS_PER_CELL, Point

PILLAR_RADIUS = 0.3


@dataclass(frozen=True)
class WallPlan:
    """The walls, doors and pillars of a map, in cells."""

    walls: Sequence[Sequence[Point]]
    doors: Sequence[tuple[Point, Point]]
    pillars: Sequence[Point]


def bearing(a: Point, b: Point) -> float:
    return math.atan2(b[1] - a[1], b[0] - a[0])


def midpoint(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def universal_vtt(plan: WallPlan, canvas: Canvas) -> str:
    """Return the map as Universal VTT, less its `image`."""
    pillars = [
        [polar(PILLAR_RADIUS, corner % 6 * math.tau / 6, at) for corner in range(7)]
        for at in plan.pillars
    ]
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": _xy((0, 0)),
            "map_size": _xy((canvas.columns, canvas.rows)),
            "pixels_per_grid": PIXELS_PER_CELL,
        },
        "line_of_sight": [[_xy(point) for point in wall] for wall in plan.walls],
        "objects_line_of_sight": [[_xy(point) for point in outline] for outline in pillars],
        "portals": [
            {
                "position": _xy(midpoint(a, b)),
                "bounds": [_xy(a), _xy(b)],
                "rotation": round(bearing(a, b), 4),
                "closed": True,
                "freestanding": False,
            }
            for a, b in plan.doors
        ],
        "lights": [
            {
                "position": _xy(source.at),
                "range": source.reach,
                "intensity": 1,
                "color": "ff" + source.colour.removeprefix("#"),
                "shadows": True,
            }
            for source in canvas.lights
        ],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
    }
    return json.dumps(document, separators=(",", ":")) + "\n"


def _xy(point: Point) -> dict[str, float]:
    return {"x": round(point[0], 2), "y": round(point[1], 2)}
