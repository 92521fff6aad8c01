"""Foundry's grids, their units, and the padding that they put around a picture."""

from math import ceil, sqrt
from typing import NamedTuple

from tabard.formats.imported_map import ImportedMap
from tabard.formats.json_text import JsonObject, as_bool, as_number, first_number, member
from tabard.geometry.grids import Point
from tabard.table.scenes import MAX_SCENE_SIDE
from tabard_protocol.records import Grid, Unit
from tabard_protocol.refusals import Refusal

_GRIDS: dict[float, Grid] = {
    0: "none",
    1: "square",
    2: "hex_odd_rows",
    3: "hex_even_rows",
    4: "hex_odd_columns",
    5: "hex_even_columns",
}
_UNITS: dict[str, tuple[Unit, float]] = {
    **dict.fromkeys(("m", "meter", "metre", "mètre"), ("m", 1)),
    **dict.fromkeys(("km", "kilometer", "kilometre", "kilomètre"), ("m", 1000)),
    **dict.fromkeys(("ft", "'", "feet", "foot", "pied", "pi"), ("ft", 1)),
    **dict.fromkeys(("yd", "yard"), ("ft", 3)),
    **dict.fromkeys(("mi", "mile"), ("ft", 5280)),
}
_HEX_DIAGONAL = 2 / sqrt(3)


class GridSpacing(NamedTuple):
    """The kind and the size of a Foundry scene's grid."""

    grid: Grid
    size: float
    """The distance from one cell's centre to the next, in pixels."""
    distance: float
    """What a cell measures, in the scene's own unit."""
    legacy_size: float | None = None
    """The size of an old hex grid as it is written: from point to point."""


def read_spacing(document: JsonObject, width: float, height: float) -> GridSpacing:
    grid = _GRIDS.get(first_number(_grid_setting(document, "type", "gridType"), 1))
    if grid is None:
        raise Refusal("map_invalid", field="grid.type")
    written_size = _grid_setting(document, "size", "grid")
    size = 100 if written_size is None else as_number(written_size)
    legacy_size = size if grid.startswith("hex") and _is_legacy(document) else None
    if legacy_size:
        size = legacy_size / _HEX_DIAGONAL
    if not size or not all(1 <= side / size <= MAX_SCENE_SIDE for side in (width, height)):
        raise Refusal("map_invalid", field="grid.size")
    distance = first_number(_grid_setting(document, "distance", "gridDistance"), 5)
    if not 0.001 <= distance <= 100_000:
        raise Refusal("map_invalid", field="grid.distance")
    return GridSpacing(grid, size, distance, legacy_size)


def _is_legacy(document: JsonObject) -> bool:
    """Return whether a scene dates from version 9 or before. Later versions note it in a flag."""
    flagged = as_bool(member(document, "flags", "core", "legacyHex"), False)
    return flagged or not isinstance(document.get("grid"), dict)


def set_grid(
    imported: ImportedMap, document: JsonObject, spacing: GridSpacing, shift: Point, pad: Point
) -> None:
    # The grid is tied to the canvas. Only an old hex grid's padding is not whole cells of it.
    if spacing.legacy_size:
        shift = shift[0] - pad[0], shift[1] - pad[1]
    x, y = shift[0] / spacing.size, shift[1] / spacing.size
    # Foundry counts rows and columns from 1, so those that it calls odd are shifted back.
    if spacing.grid.endswith("rows"):
        x, y = (x + 0.5) % 1, y % sqrt(3)
    elif spacing.grid.endswith("columns"):
        x, y = x % sqrt(3), (y + 0.5) % 1
    else:
        x, y = x % 1, y % 1
    imported.settings.update(grid=spacing.grid, grid_x=round(x, 9), grid_y=round(y, 9))
    imported.settings["grid_shown"] = (
        first_number(_grid_setting(document, "alpha", "gridAlpha"), 1) > 0
    )
    written = _grid_setting(document, "units", "gridUnits")
    word = str("ft" if written is None else written).strip().lower().rstrip(".").removesuffix("s")
    unit, factor = _UNITS.get(word, ("m", 1))
    imported.settings.update(unit=unit, distance=spacing.distance * factor)
    if word not in _UNITS:
        imported.warn("unit_unknown", distance=spacing.distance)


def padding_pixels(spacing: GridSpacing, share: float, width: float, height: float) -> Point:
    # An old hex grid is padded like squares.
    grid, size = ("square", spacing.legacy_size) if spacing.legacy_size else spacing[:2]
    if not 0 <= share <= 10:
        raise Refusal("map_invalid", field="padding")
    rows, columns = grid.endswith("rows"), grid.endswith("columns")
    overlapping = 0.75 * (2 * size / sqrt(3))
    step_x, step_y = overlapping if columns else size, overlapping if rows else size
    # Dividing instead would round otherwise than Foundry does, and be a whole cell off.
    across, down = ceil(share * width * (1 / step_x)), ceil(share * height * (1 / step_y))
    return (
        across * step_x + (size / 2 if rows and down % 2 else 0),
        down * step_y + (size / 2 if columns and across % 2 else 0),
    )


def overlapping_hex_length(hexes: float) -> float:
    """Return the length of so many hexes along the axis where they overlap."""
    return _HEX_DIAGONAL * (hexes if hexes < 1 else 0.75 * hexes + 0.25)


def _grid_setting(document: JsonObject, key: str, old_key: str) -> object:
    grid = document.get("grid")
    return grid.get(key) if isinstance(grid, dict) else document.get(old_key)
