"""Computes the ground, cells and tokens that a template covers, less what walls hide from it.

For a reader whose sight is limited, it is cut only by the walls that they see, and shown only where
they see. The shadow of any other wall would tell them of it.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabard.geometry.barriers import Barriers, Floats
from tabard.geometry.distances import point_towards
from tabard.geometry.grids import GridLayout, Point
from tabard.geometry.regions import NOWHERE, Region, union
from tabard.geometry.segments import Segment
from tabard.geometry.template_shapes import TemplateGeometry
from tabard.geometry.visibility_sweep import BoundingBox, visibility_polygon
from tabard.table.tokens import Token
from tabard.table.vision.field_of_view import FieldOfView
from tabard.table.vision.painted_fog import EVERYWHERE
from tabard_protocol.sight import Shape
from tabard_protocol.templates import Run

MAX_CELLS = 10_000
"""The most cells that a template may span and still list. More would be drawn as specks."""
_WALL_OFFSET = 0.01


class TemplateSurroundings(NamedTuple):
    """The walls and the size of a scene, which are all that a template's area depends on."""

    walls: Barriers
    width: float
    height: float


class TemplateArea:
    """The ground that a template covers among some walls."""

    def __init__(self, geometry: TemplateGeometry, surroundings: TemplateSurroundings) -> None:
        self.geometry, self._walls = geometry, surroundings.walls
        self._scene_region = Region.box(0, 0, surroundings.width, surroundings.height)
        self.unclipped_region = geometry.region()

    @cached_property
    def region(self) -> Region:
        inside = self.unclipped_region & self._scene_region
        return inside if self._view_from_origin is None else inside & self._view_from_origin

    @cached_property
    def cells(self) -> Floats:
        """The centres of the cells that it covers, row by row."""
        left, top, right, bottom = (self.unclipped_region & self._scene_region).bounds
        if self.geometry.layout.grid == "none" or (right - left) * (bottom - top) > MAX_CELLS:
            return np.zeros((0, 2))
        found = self.geometry.layout.centres_in((left - 1, top - 1), (right + 1, bottom + 1))
        centres = np.array(found).reshape(-1, 2)
        return np.asarray(
            centres[self._contains_points(centres) & self._scene_region.contains_points(centres)]
        )

    def covers_token(self, token: Token) -> bool:
        """Tell whether it covers a cell of the token or, with no grid, touches its disc.

        The part of a token that sticks through a wall does not count.
        """
        at, layout = (token.x, token.y), self.geometry.layout
        left, top, right, bottom = _pad_bounds(self.unclipped_region.bounds, token.size / 2 + 1)
        near = left <= token.x <= right and top <= token.y <= bottom
        if not near or self.geometry.excludes_as_origin(np.array([at]))[0]:
            return False
        at = self._walls.point_off_walls(*at) or at
        if layout.grid == "none":
            disc = Region.around([at], token.size / 2)
            body = disc & _view_from(self._walls, at, _pad_bounds(disc.bounds, 1))
            return (body & self.region).area > 1e-6
        cells = np.array(layout.footprint((token.x, token.y), token.size))
        held = self._contains_points(cells)
        if any(self._is_on_same_side(at, cell) for cell in cells[held].tolist()):
            return True
        astray = len(cells) == 1 and not self._is_on_same_side(at, cells[0].tolist())
        return astray and bool(self._contains_points(np.array([at]))[0])

    def _is_on_same_side(self, at: Point, cell: list[float]) -> bool:
        return not self._walls.blocks(Segment(*at, cell[0], cell[1]), one_way=False)

    def _contains_points(self, points: Floats) -> NDArray[np.bool_]:
        held = self.geometry.contains_points(points)
        if self._view_from_origin is not None:
            held[held] = self._view_from_origin.contains_points(points[held])
        return held

    @cached_property
    def _view_from_origin(self) -> Region | None:
        """The region that is visible from its origin, or None if no wall is near.

        From a point on a wall, that is the side that the template faces.
        """
        if not self._walls.packed:
            return None
        origin = self.geometry.origin
        if self._walls.point_off_walls(*origin) != origin:
            origin = point_towards(origin, self.geometry.heading, _WALL_OFFSET)
        return _view_from(self._walls, origin, _pad_bounds(self.unclipped_region.bounds, 2))


@lru_cache(maxsize=512)
def template_area(
    geometry: TemplateGeometry,
    surroundings: TemplateSurroundings,
    field_of_view: FieldOfView | None,
) -> TemplateArea:
    """Return a template's area among the walls in the field of view, or among all of them."""
    walls = (
        surroundings.walls
        if field_of_view is None
        else _visible_walls(surroundings.walls, field_of_view)
    )
    near = walls.rows[walls.overlapping_box(*_pad_bounds(_bounds(geometry), 1))]
    return _cached_area(geometry, surroundings._replace(walls=Barriers(near.tobytes())))


_cached_area = lru_cache(maxsize=512)(TemplateArea)


@lru_cache(maxsize=512)
def _bounds(geometry: TemplateGeometry) -> BoundingBox:
    return geometry.region().bounds


@lru_cache(maxsize=512)
def visible_outline_and_cells(
    area: TemplateArea, field_of_view: FieldOfView | None
) -> tuple[Shape, tuple[Run, ...]]:
    """Return the outline and the cells of the part of an area that is in sight."""
    if field_of_view is not None and not area.unclipped_region & _visible_region(field_of_view):
        return (), ()
    region, cells = area.region, area.cells
    if field_of_view is not None:
        region &= _visible_region(field_of_view)
        cells = cells[field_of_view.sees_points(cells)]
    return region.shape, _cell_runs(cells, area.geometry.layout)


def _cell_runs(cells: Floats, layout: GridLayout) -> tuple[Run, ...]:
    """Group the cells that follow each other in a row, as the first's centre and their number."""
    follows = np.abs(np.diff(cells, axis=0) - layout.swap_if_columns((1, 0))).max(axis=1) < 1e-6
    firsts = np.flatnonzero([True, *~follows][: len(cells)])
    counts = np.diff(firsts, append=len(cells)).tolist()
    return tuple(
        (x, y, n) for (x, y), n in zip(cells[firsts].round(4).tolist(), counts, strict=True)
    )


@lru_cache(maxsize=64)
def _visible_region(field_of_view: FieldOfView) -> Region:
    return (
        EVERYWHERE - field_of_view.conditions.fog
        if field_of_view.regions is None
        else union(field_of_view.regions)
    )


@lru_cache(maxsize=64)
def _visible_walls(walls: Barriers, field_of_view: FieldOfView) -> Barriers:
    """Return the stretches of the walls that are in sight, or at its edge."""
    seen = _visible_region(field_of_view)
    return Barriers.from_rows(seen.clip_segments(walls.rows[walls.overlapping_box(*seen.bounds)]))


def _view_from(walls: Barriers, at: Point, box: BoundingBox) -> Region:
    viewpoint = walls.point_off_walls(*at)
    return (
        NOWHERE if viewpoint is None else Region.polygon(visibility_polygon(walls, *viewpoint, box))
    )


def _pad_bounds(box: BoundingBox, margin: float) -> BoundingBox:
    left, top, right, bottom = box
    return left - margin, top - margin, right + margin, bottom + margin
