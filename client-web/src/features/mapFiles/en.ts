/** The English sentences for importing and exporting maps. */

export const en = {
  "import.title": "“{name}” is ready",
  "import.name": "Name that the players see",
  "import.prepare": "Prepare it first",
  "import.cells": "cells",
  "import.kept": "{count} kept",
  "import.walls": "{count|wall|walls}",
  "import.doors": "{count|door|doors}",
  "import.object_walls": "furniture {count|edge|edges}",
  "import.lights": "{count|light|lights}",
  "note.outside_picture":
    "{segments} {segments|wall|walls} and {portals} {portals|door|doors} lie outside the picture and were dropped.",
  "note.lights_outside":
    "{count} {count|light does|lights do} not reach the picture and {count|was|were} dropped.",
  "note.zero_length":
    "{count} {count|segment has|segments have} no length and {count|was|were} dropped.",
  "note.unreadable_parts":
    "{count} {count|wall, door or light was|walls, doors or lights were} unreadable and dropped.",
  "note.picture_missing": "The file holds no picture. Add one in the scene’s settings.",
  "note.picture_proportions":
    "The picture ({width} × {height} px) does not have the map’s proportions and was stretched to fit.",
  "note.objects_do_not_block":
    "Furniture outlines are kept but block nothing. The scene’s settings can change that.",
  "note.grid_guessed":
    "A picture does not say how large its cells are, so Tabard assumed {pixels} px. If the grid is off, use “Fit the grid to the picture” in the scene’s settings.",
  "import.tokens": "{count|token|tokens}",
  "import.secret": "{count} secret",
  "import.picture":
    "This file does not hold the map’s picture. Drop it here or choose it, now or later in the scene’s settings.",
  "import.vision": "Players see only what their tokens see",
  "import.changes": "Good to know",
  "uvtt.export": "Export as Universal VTT",
  "uvtt.title": "Export “{name}”",
  "uvtt.about":
    "A Universal VTT file holds the picture, walls, doors and lights, for other tabletops to import.",
  "uvtt.reveal": "Write secret doors as plain doors",
  "uvtt.losses": "What the format cannot hold",
  "uvtt.download": "Download",
  "loss.secret_doors_walled":
    "{count} secret {count|door is written as a wall, so that it stays|doors are written as walls, so that they stay} secret.",
  "loss.secret_doors_shown":
    "{count} secret {count|door is written as a plain door|doors are written as plain doors}, which players will see.",
  "loss.door_states": "{count} open or locked {count|door is|doors are} written as closed.",
  "loss.windows":
    "{count} {count|window is written as an open portal|windows are written as open portals}, which some programs take for {count|a door|doors}.",
  "loss.walls_plain":
    "{count} limited, one-way or passable {count|wall is written as a plain one|walls are written as plain ones}.",
  "loss.walls_open":
    "{count} {count|wall that stops nothing is|walls that stop nothing are} left out.",
  "loss.hidden_lights": "{count} hidden {count|light is|lights are} left out.",
  "loss.light_radii":
    "The bright radius of {count} {count|light becomes half of its|lights becomes half of their} reach.",
  "loss.tokens": "{count} {count|token is|tokens are} left out.",
  "loss.furnishings":
    "{count} {count|drawing, prop, pin or template is|drawings, props, pins or templates are} left out.",
  "loss.grid": "The grid becomes squares that start at the picture’s corner.",
  "loss.picture_blank": "The scene has no picture, so a blank one is written.",
  "loss.picture_stretched": "The picture is stretched here, and other programs may not stretch it.",
  "note.portals_open":
    "{count} {count|opening was|openings were} taken for {count|a window|windows}: tokens see through, but must open {count|it|them} to pass.",
  "note.picture_transformed":
    "The picture is scaled, turned or moved in Foundry. Here it fills the scene.",
  "note.names_hidden":
    "Players will not read the {count|name|names} of {count} {count|token|tokens}, as in Foundry.",
  "note.unit_unknown":
    "The scene’s unit is neither metres nor feet: a cell was taken as {distance} m.",
  "note.scene_dark": "The scene is dark: players see only what is lit, or within their darkvision.",
  "note.left_lit": "The scene has no light at all, so it was left lit rather than black.",
  "note.tokens_bare":
    "{count} {count|token comes without its|tokens come without their} picture, sheet or owner.",
  "note.tokens_oblong": "{count} oblong {count|token is|tokens are} now as wide as long.",
  "note.unreadable_tokens": "{count} unreadable {count|token was|tokens were} dropped.",
  "note.other_levels":
    "{count} {count|wall, light or token on another level was|walls, lights or tokens on other levels were} dropped.",
  "note.walls_by_distance":
    "{count} {count|wall that depends|walls that depend} on distance became {count|a plain window or wall|plain windows or walls}.",
  "note.walls_light_differs":
    "{count} {count|wall now treats light as it treats|walls now treat light as they treat} sight.",
  "note.lights_reshaped":
    "{count} {count|light now shines all around and stops|lights now shine all around and stop} at walls.",
  "note.darkness_dropped":
    "{count} {count|source of darkness was|sources of darkness were} dropped.",
  "note.tiles_dropped":
    "{count} {count|tile was dropped: the file does not hold its picture|tiles were dropped: the file does not hold their pictures}.",
  "note.drawings_dropped": "{count} {count|drawing was|drawings were} dropped.",
  "note.pins_dropped":
    "{count} map {count|note was|notes were} dropped: the file does not hold the journal.",
  "note.sounds_dropped": "{count} ambient {count|sound was|sounds were} dropped.",
  "note.regions_dropped":
    "{count} {count|region or template was|regions or templates were} dropped.",
};
