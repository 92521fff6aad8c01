"""The reports on maps imported from other programs, or exported to them."""

from typing import Literal

from tabard_protocol.model import Model, Plain

ImportCode = Literal[
    "outside_picture",
    "lights_outside",
    "zero_length",
    "unreadable_parts",
    "picture_missing",
    "picture_proportions",
    "objects_do_not_block",
    "grid_guessed",
    "portals_open",
    "picture_transformed",
    "unit_unknown",
    "scene_dark",
    "left_lit",
    "tokens_bare",
    "names_hidden",
    "tokens_oblong",
    "unreadable_tokens",
    "other_levels",
    "walls_by_distance",
    "walls_light_differs",
    "lights_reshaped",
    "darkness_dropped",
    "tiles_dropped",
    "drawings_dropped",
    "pins_dropped",
    "sounds_dropped",
    "regions_dropped",
]


class ImportNote(Model):
    """One warning of an import, as a code and values for a client to word."""

    code: ImportCode
    values: dict[str, int | float]


class ImportReport(Model):
    """The report on an imported map.

    Counts are of what the file holds; the warnings say what was dropped.
    """

    scene: str
    """The id of the new scene."""
    cells: tuple[int | float, int | float]
    """The map's width and height, in cells."""
    walls: int
    object_walls: int
    """How many segments outline furniture."""
    doors: int
    secret_doors: int
    lights: int
    tokens: int
    warnings: tuple[str, ...]
    """What was dropped or changed, in English sentences."""
    notes: tuple[ImportNote, ...]
    """The warnings again, as codes and values for a client to word."""


class DeferredImport(Model):
    """A map that has been read, and is no scene yet."""

    report: ImportReport
    """The report, whose `scene` is empty."""
    scene: Plain
    """The body to send back, as it is, to `POST /api/scenes`."""


IMPORT_SENTENCES: dict[ImportCode, str] = {
    "outside_picture": (
        "{segments} segments and {portals} portals lie outside the picture and were dropped."
    ),
    "lights_outside": "Lights dropped because they do not reach the picture: {count}.",
    "zero_length": "Segments dropped because they have no length: {count}.",
    "unreadable_parts": "Walls, portals or lights dropped because they cannot be read: {count}.",
    "picture_missing": "The file holds no picture. Add one in the scene's settings.",
    "picture_proportions": (
        "The picture ({width} × {height} px) does not have the map's proportions "
        "and was stretched to fit."
    ),
    "objects_do_not_block": (
        "Furniture outlines are kept but block nothing. The scene's settings can change that."
    ),
    "grid_guessed": (
        "A picture does not say how large its cells are: {pixels} px was assumed. "
        "The scene's settings can change that."
    ),
    "portals_open": (
        "Open portals taken for windows, which stop moves but not sight until opened: {count}."
    ),
    "picture_transformed": (
        "The picture is scaled, turned or moved in Foundry. Here it fills the scene."
    ),
    "unit_unknown": (
        "The scene's unit is neither metres nor feet: a cell was taken as {distance} m."
    ),
    "scene_dark": "The scene is dark: players see only what is lit, or within their darkvision.",
    "left_lit": "The scene has no light at all, so it was left lit rather than black.",
    "tokens_bare": "Tokens that come without their picture, sheet or owner: {count}.",
    "names_hidden": "Tokens whose name is hidden from players, as in Foundry: {count}.",
    "tokens_oblong": "Oblong tokens made as wide as they are long: {count}.",
    "unreadable_tokens": "Tokens dropped because they cannot be read: {count}.",
    "other_levels": "Walls, lights or tokens dropped because they are on other levels: {count}.",
    "walls_by_distance": "Walls that depend on distance, made plain windows or walls: {count}.",
    "walls_light_differs": "Walls that now treat light as they treat sight: {count}.",
    "lights_reshaped": "Lights that now shine all around and stop at walls: {count}.",
    "darkness_dropped": "Sources of darkness dropped: {count}.",
    "tiles_dropped": (
        "Tiles and overhead pictures dropped, since the file does not hold them: {count}."
    ),
    "drawings_dropped": "Drawings dropped: {count}.",
    "pins_dropped": "Map notes dropped, since the file does not hold their journal: {count}.",
    "sounds_dropped": "Ambient sounds dropped: {count}.",
    "regions_dropped": "Regions and templates dropped: {count}.",
}

ExportCode = Literal[
    "secret_doors_walled",
    "secret_doors_shown",
    "door_states",
    "windows",
    "walls_plain",
    "walls_open",
    "hidden_lights",
    "light_radii",
    "tokens",
    "furnishings",
    "grid",
    "picture_blank",
    "picture_stretched",
]


class ExportNote(Model):
    """One warning of an export, as a code and a count for a client to word."""

    code: ExportCode
    count: int


class ExportReport(Model):
    """The report on an exported map.

    Counts are of what is written; the warnings say what the format cannot hold.
    """

    walls: int
    object_walls: int
    """How many segments outline furniture."""
    doors: int
    lights: int
    warnings: tuple[str, ...]
    """What was left out or changed, in English sentences."""
    notes: tuple[ExportNote, ...]
    """The warnings again, as codes and counts."""


EXPORT_SENTENCES: dict[ExportCode, str] = {
    "secret_doors_walled": "Secret doors written as walls, so that they stay secret: {count}.",
    "secret_doors_shown": "Secret doors written as plain doors, which players will see: {count}.",
    "door_states": "Open or locked doors written as closed: {count}.",
    "windows": "Windows written as open portals, which some programs take for doors: {count}.",
    "walls_plain": "Limited, one-way or passable walls written as plain ones: {count}.",
    "walls_open": "Walls left out because they stop nothing: {count}.",
    "hidden_lights": "Hidden lights left out: {count}.",
    "light_radii": "Lights whose bright radius becomes half of their reach: {count}.",
    "tokens": "Tokens left out: {count}.",
    "furnishings": "Drawings, props, pins and templates left out: {count}.",
    "grid": "The grid becomes squares that start at the picture's corner.",
    "picture_blank": "The scene has no picture, so a blank one is written.",
    "picture_stretched": "The picture is stretched here, and other programs may not stretch it.",
}

SENTENCES = {
    "picture_uncut": "The server could not reduce this picture. Its log says why.",
    "scene_unclear": "“{name}” does not name one scene. Choose among: {scenes}.",
    "file_unrecognised": (
        "This is not a picture (PNG, JPEG, WebP, AVIF, GIF), "
        "a Universal VTT map or a Foundry scene."
    ),
}
