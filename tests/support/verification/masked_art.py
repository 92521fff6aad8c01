"""Masked art, fetched as a client would, and searched for ground that a view does not know."""

import io
from math import ceil

import numpy as np
import shapely
from PIL import Image

from tests.support.servers.http import http_client

FOG_RGB = np.array([0x09, 0x0A, 0x10])
TILE, OVERLAP = 512, 2
HALF_A_CELL = 0.5


def encode_pixels(pixels, format="PNG"):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, dtype=np.uint8)).save(file, format, compress_level=1)
    return file.getvalue()


def decode_pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGBA")).astype(int)


def geometry_of(*shapes):
    rings = ([np.reshape(ring, (-1, 2)) for ring in polygon] for s in shapes for polygon in s)
    return shapely.union_all([shapely.Polygon(outer, holes).buffer(0) for outer, *holes in rings])


def known_ground(view, scene, *, remembering=True):
    """Return the ground that a view has in sight or explored, less its painted fog."""
    size, sight = view["scenes"][scene], view["sight"][scene]
    frame = shapely.box(0, 0, size["width"], size["height"])
    explored = [piece["area"] for piece in view["explored"].values() if remembering]
    seen = frame if sight["area"] is None else geometry_of(sight["area"], *explored)
    return (seen & frame) - geometry_of(sight["veil"])


def art_pixels(data):
    """Return which pixels of a tile show art. A JPEG's fog ripples a little beside them."""
    pixels = decode_pixels(data)
    return (pixels[..., 3] > 0) & (np.abs(pixels[..., :3] - FOG_RGB).max(axis=2) > 24)


def pixel_positions(listing, name, shape, record):
    """Return where each pixel of a tile lies on the scene. `record` is the scene or the prop."""
    level, column, row = map(int, name.split("-"))
    rows, columns = np.indices(shape[:2])
    u = (max(column * TILE - OVERLAP, 0) + columns + 0.5) * 2**level / listing["width"]
    v = (max(row * TILE - OVERLAP, 0) + rows + 0.5) * 2**level / listing["height"]
    u, v = (u.clip(0, 1) - 0.5) * record["width"], (v.clip(0, 1) - 0.5) * record["height"]
    x, y = record.get("x", record["width"] / 2), record.get("y", record["height"] / 2)
    c, s = np.cos(angle := np.radians(record.get("angle", 0))), np.sin(angle)
    return x + u * c - v * s, y + u * s + v * c


def unseen_pixels(view, id, listing, name, data):
    """Count the pixels of a tile that show art more than half a cell from what a view knows."""
    record = view["scenes"].get(id) or view["props"][id]
    allowed = known_ground(view, record.get("scene", id)).buffer(HALF_A_CELL)
    shapely.prepare(allowed)
    shown = art_pixels(data)
    x, y = pixel_positions(listing, name, shown.shape, record)
    return int((~shapely.contains_xy(allowed, x[shown], y[shown])).sum())


class FetchedArt:
    """The index and the tiles that one art address gives at one seq."""

    def __init__(self, index, tiles):
        self.index, self.tiles = index, tiles

    def unseen(self, view):
        """Return the tiles that show unseen ground, with how many pixels of it."""
        counts = {
            (id, name): unseen_pixels(view, id, self.index[id], name, data)
            for (id, name), data in self.tiles.items()
        }
        return {tile: count for tile, count in counts.items() if count}

    def picture(self, id, level=0):
        """Put one level back together, as RGBA. What no tile covers is clear."""
        width, height = (ceil(self.index[id][side] / 2**level) for side in ("width", "height"))
        whole = np.zeros((height, width, 4), dtype=int)
        for (owner, name), data in self.tiles.items():
            own_level, column, row = map(int, name.split("-"))
            if (owner, own_level) == (id, level):
                tile = decode_pixels(data)
                left, top = max(column * TILE - OVERLAP, 0), max(row * TILE - OVERLAP, 0)
                whole[top : top + tile.shape[0], left : left + tile.shape[1]] = tile
        return whole


async def fetch_art_address(url, token, seat=None):
    async with http_client() as http:
        headers, params = {"Authorization": f"Bearer {token}"}, {"as": seat} if seat else {}
        answer = await http.get(f"{url}/api/art", headers=headers, params=params)
    return answer.raise_for_status().json()["address"]


async def fetch_art(url, address, seq):
    """Fetch every tile that the index lists, at every level."""
    async with http_client(base_url=f"{url}/{address}") as http:
        index, tiles = (await http.get(str(seq))).raise_for_status().json()["pictures"], {}
        for id, listing in index.items():
            for name, version in listing["versions"].items():
                answer = await http.get(f"{seq}/{id}/{name}/{version}")
                tiles[id, name] = answer.raise_for_status().content
    return FetchedArt(index, tiles)
