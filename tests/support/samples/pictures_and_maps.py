"""Small pictures and map files of our own, made in memory."""

import base64
import io
import json

from PIL import Image


def picture(width=40, height=30, format="PNG", colour="#557744", **options):
    file = io.BytesIO()
    Image.new("RGB", (width, height), colour).save(file, format, **options)
    return file.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def tower_uvtt():
    """Return a Universal VTT map of 10 x 10 cells, whose origin is (2, 1)."""
    return {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 2, "y": 1},
            "map_size": {"x": 10, "y": 10},
            "pixels_per_grid": 16,
        },
        "line_of_sight": [
            points((7, 2), (7, 2.5)),
            points((3, 2), (11, 2), (11, 10), (3, 10), (3, 2)),
        ],
        "objects_line_of_sight": [points((9, 8), (10, 8), (10, 9))],
        "portals": [
            {"bounds": points((7, 2.5), (7, 3.5)), "closed": True},
            {"bounds": points((7, 8.5), (7, 9.5)), "closed": False},
        ],
        "environment": {"baked_lighting": False},
        "lights": [
            {"position": {"x": 8, "y": 3}, "range": 5, "intensity": 1.5, "color": "ff4dd569"}
        ],
        "image": base64.b64encode(picture(160, 160)).decode(),
    }


def json_bytes(document):
    return json.dumps(document).encode()
