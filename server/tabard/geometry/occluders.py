"""Computes and caches what can be seen from the points of a scene, among its walls."""

from functools import lru_cache
from itertools import product
from math import ceil

from tabard.geometry.barriers import Barriers
from tabard.geometry.distances import region_in_range
from tabard.geometry.grids import SQUARE_GRID, GridLayout, Point
from tabard.geometry.regions import NOWHERE, Region
from tabard.geometry.segments import Segment
from tabard.geometry.visibility_sweep import BoundingBox, visibility_polygon

_MARGIN = 1
"""How far sight goes past the edge, in cells."""
_MAX_SAMPLES_PER_SIDE = 6
"""How many points are tested along one side of a large token."""
_MAX_WALLS_TO_CACHE = 400


class Occluders:
    """The walls that block sight on a scene, with the views already computed among them.

    The caches belong to the instance and go with it: old walls must not pile up in memory.
    """

    def __init__(
        self, walls: Barriers, width: float, height: float, layout: GridLayout = SQUARE_GRID
    ) -> None:
        self.layout = layout
        self._walls, self._width, self._height = walls, width, height
        self.view_from = lru_cache(maxsize=1024)(self._view_from)
        self.sample_points = lru_cache(maxsize=4096)(self._sample_points)

    def _view_from(self, x: float, y: float, reach: float | None) -> Region:
        """Return all that is in line of sight from there, within `reach` by the ruler."""
        footing = self._walls.point_off_walls(x, y)
        if footing is None or (reach is not None and reach < 0.01):
            return NOWHERE
        x, y = footing
        left, top = min(0, x) - _MARGIN, min(0, y) - _MARGIN
        right, bottom = max(self._width, x) + _MARGIN, max(self._height, y) + _MARGIN
        if reach is None:
            return Region.polygon(visibility_polygon(self._walls, x, y, (left, top, right, bottom)))
        box = (
            max(left, x - reach),
            max(top, y - reach),
            min(right, x + reach),
            min(bottom, y + reach),
        )
        near = self._walls.rows[self._walls.overlapping_box(*box)]
        compute_view = _cached_view_in_range if len(near) < _MAX_WALLS_TO_CACHE else _view_in_range
        return compute_view(Barriers(near.tobytes()), x, y, box, reach, self.layout)

    def _sample_points(self, x: float, y: float, size: float) -> list[Point]:
        """Return where a token can be seen: its centre, and the cells it covers on its side of
        walls.
        """
        walls = self._walls
        centre, count = walls.point_off_walls(x, y), min(ceil(size - 0.25), _MAX_SAMPLES_PER_SIDE)
        if count < 2 or centre is None:
            return [centre] if centre else []
        steps = [(size - 1) * (step / (count - 1) - 0.5) for step in range(count)]
        cells = [(x + dx, y + dy) for dx, dy in product(steps, steps)]
        if self.layout.is_hex and size <= _MAX_SAMPLES_PER_SIDE:
            cells = self.layout.footprint((x, y), size)
        others = filter(None, (walls.point_off_walls(*cell) for cell in cells))
        return [
            centre,
            *(at for at in others if not walls.blocks(Segment(*centre, *at), one_way=False)),
        ]


def _view_in_range(
    walls: Barriers, x: float, y: float, box: BoundingBox, reach: float, layout: GridLayout
) -> Region:
    return Region.polygon(visibility_polygon(walls, x, y, box)) & region_in_range(
        layout, (x, y), reach
    )


_cached_view_in_range = lru_cache(maxsize=2048)(_view_in_range)
"""Keyed by the nearby walls alone, so that a door that opens costs only the lights around it."""

cached_occluders = lru_cache(maxsize=16)(Occluders)
