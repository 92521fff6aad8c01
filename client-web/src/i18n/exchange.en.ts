export const exchangeEn = {
  "note.portals_open":
    "{count} open {count|portal was|portals were} taken for {count|a window|windows}: one sees through, and must open {count|it|them} to pass.",
  "note.picture_transformed":
    "The picture is scaled, turned or moved in Foundry. Here it fills the scene.",
  "note.hex_unconfirmed": "On a hex grid, walls may be offset from the picture: check them.",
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
