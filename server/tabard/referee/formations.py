"""Places troops or ships in ranks: abreast, and facing the middle of the map."""

import math
from collections.abc import Iterator

from tabard.geometry.grids import Point

_MAX_PER_RANK = 6
_FORWARD_BY_FACING = {0: (0, -1), 90: (1, 0), 180: (0, 1), 270: (-1, 0)}


def facing_towards_centre(at: Point, extent: Point) -> int:
    """Return the facing, in degrees, away from the edge that is nearest for the map's shape."""
    across, down = 0.5 - at[0] / extent[0], 0.5 - at[1] / extent[1]
    if abs(across) >= abs(down):
        return 90 if across >= 0 else 270
    return 180 if down > 0 else 0


def formation_positions(at: Point, facing: int, count: int, size: float) -> Iterator[Point]:
    """Yield the positions of a formation whose front rank is centred on `at`.

    A cell is left between two tokens, for their names.
    """
    (forward_x, forward_y), pitch = _FORWARD_BY_FACING[facing], math.ceil(size) + 1
    for index in range(count):
        rank, file = divmod(index, _MAX_PER_RANK)
        width = min(count - rank * _MAX_PER_RANK, _MAX_PER_RANK)
        aside, back = file * pitch - (width - 1) * pitch // 2, rank * pitch
        yield (
            at[0] + aside * abs(forward_y) - back * forward_x,
            at[1] + aside * abs(forward_x) - back * forward_y,
        )
