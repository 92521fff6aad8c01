"""Reads a Foundry scene's own fields: its size, its level and its lighting."""

from tabard.formats.foundry.grids import padding_pixels, read_spacing, set_grid
from tabard.formats.foundry.placeables import CanvasReader, read_placeables
from tabard.formats.imported_map import ImportedMap, clean_name
from tabard.formats.json_text import (
    JsonObject,
    as_bool,
    as_number,
    first_number,
    list_member,
    member,
    number_member,
)
from tabard_protocol.map_files import ImportCode
from tabard_protocol.refusals import Refusal

_DROPPED_COLLECTIONS: dict[str, ImportCode] = {
    "tiles": "tiles_dropped",
    "drawings": "drawings_dropped",
    "notes": "pins_dropped",
    "sounds": "sounds_dropped",
    "templates": "regions_dropped",
    "regions": "regions_dropped",
}
_MAX_LIT_DARKNESS = 0.8
"""The deepest darkness given to a scene where all that is in line of sight is seen."""


def is_foundry(document: JsonObject) -> bool:
    marks = {"walls", "grid", "gridType", "padding", "tokenVision"}
    return len(marks & document.keys()) >= 2


def read_foundry(document: JsonObject) -> ImportedMap:
    level = _initial_level(document)
    background = member(level, "background") or document.get("background")
    width, height = _read_dimension(document, "width"), _read_dimension(document, "height")
    spacing = read_spacing(document, width, height)

    shift = (
        first_number(document.get("shiftX"), member(background, "offsetX"), 0),
        first_number(document.get("shiftY"), member(background, "offsetY"), 0),
    )
    pad = padding_pixels(spacing, _padding_fraction(document), width, height)
    canvas = CanvasReader(
        origin=(pad[0] - shift[0], pad[1] - shift[1]),
        spacing=spacing,
        darkness=_read_darkness(document),
        level=member(level, "_id"),
    )
    imported = ImportedMap(
        width / spacing.size, height / spacing.size, None, name=clean_name(document.get("name"))
    )
    imported.warn("picture_missing")
    read_placeables(imported, document, canvas)
    set_grid(imported, document, spacing, shift, pad)
    _set_lighting(imported, document, canvas.darkness)

    if _is_transformed(member(level, "textures") or background, shifted=level is not None):
        imported.warn("picture_transformed")
    overhead = member(level, "foreground", "src") or document.get("foreground")
    canvas.warning_counts["tiles_dropped"] += bool(overhead)
    for key, code in _DROPPED_COLLECTIONS.items():
        canvas.warning_counts[code] += len(list_member(document, key))
    for code, count in sorted(canvas.warning_counts.items()):
        imported.warn(code, count=count)
    return imported


def _set_lighting(imported: ImportedMap, document: JsonObject, darkness: float) -> None:
    """Set the vision, darkness and exploration.

    Without its global light, Foundry shows only what is lit, however pale its darkness.
    """
    everywhere = member(document, "environment", "globalLight")
    if isinstance(everywhere, dict):
        on, until = everywhere.get("enabled"), member(everywhere.get("darkness"), "max")
    else:
        on, until = document.get("globalLight"), document.get("globalLightThreshold")
    vision = as_bool(document.get("tokenVision"), True)
    unlit = vision and not (as_bool(on, False) and darkness <= first_number(until, 1))
    if (
        unlit
        and darkness < 1
        and not (imported.lights or any(t.light_dim for t in imported.tokens))
    ):
        unlit = False
        imported.warn("left_lit")
    fog = document.get("fog")
    remembered = (member(fog, "mode"), member(fog, "exploration"), document.get("fogExploration"))
    imported.settings.update(
        vision=vision,
        darkness=1 if unlit else min(darkness, _MAX_LIT_DARKNESS),
        exploration=as_bool(
            next((setting for setting in remembered if setting is not None), None), True
        ),
    )
    if unlit:
        imported.warn("scene_dark")


def _initial_level(document: JsonObject) -> object:
    levels = list_member(document, "levels")
    chosen = (level for level in levels if member(level, "_id") == document.get("initialLevel"))
    return next(chosen, levels[0] if levels else None)


def _read_darkness(document: JsonObject) -> float:
    level = first_number(
        member(document, "environment", "darknessLevel"), document.get("darkness"), 0
    )
    return min(max(level, 0), 1)


def _read_dimension(document: JsonObject, key: str) -> float:
    value = as_number(document.get(key))
    if value is None or not 0 < value < 1e9:
        raise Refusal("map_invalid", field=key)
    return value


def _padding_fraction(document: JsonObject) -> float:
    """Read the padding, or refuse it: a guess would move every wall."""
    written = document.get("padding")
    if (share := 0.25 if written is None else as_number(written)) is None:
        raise Refusal("map_invalid", field="padding")
    return share


def _is_transformed(texture: object, *, shifted: bool) -> bool:
    """Return whether the picture is scaled, turned or shifted.

    Before version 14, the offsets are the grid's shift, which is kept.
    """
    plain = {"scaleX": 1, "scaleY": 1, "rotation": 0} | (
        {"offsetX": 0, "offsetY": 0} if shifted else {}
    )
    return any(number_member(texture, key, value) != value for key, value in plain.items())
