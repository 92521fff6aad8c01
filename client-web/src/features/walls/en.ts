/** The English sentences for walls and doors. */

export const en = {
  "wall.tool": "Walls and doors",
  "wall.select": "Select walls",
  "wall.wall": "Wall",
  "wall.window": "Window",
  "wall.curtain": "Curtain",
  "wall.terrain": "Terrain",
  "wall.oneWay": "One-way",
  "wall.door": "Door",
  "wall.secret": "Secret door",
  "wall.wall.about": "Stops sight and moves.",
  "wall.window.about": "Stops moves, not sight.",
  "wall.curtain.about": "Stops sight, not moves.",
  "wall.terrain.about":
    "Sight crosses one and stops at the second. Draw it round a rock or a tree.",
  "wall.oneWay.about": "Sight and moves pass only the way its arrow points.",
  "wall.door.about": "Players who see it can open it from next to it.",
  "wall.secret.about": "Players take it for a wall.",
  "wall.hint.draw": "Click from corner to corner, or drag.",
  "wall.hint.select":
    "Click a wall or drag a box to select. Drag an end to move it. Double-click to split.",
  "wall.hint.selected":
    "{count} {count|wall|walls} selected. Pick a kind to change {count|it|them}.",
  "wall.split": "Split the wall here",
  "wall.halve": "Split the wall in two",
  "wall.flip": "Flip the way",
  "wall.deleted": "{count} {count|wall|walls} deleted.",
  "doorway.open": "Open the door",
  "doorway.closed": "Close the door",
  "doorway.locked": "Lock the door",
  "doorway.unlock": "Unlock the door",
  "keys.walls": "W\nWalls and doors",
  "keys.chain": "Esc, or right-click\nFinish a line of walls",
  "keys.unsnapped": "Alt + click\nPlace a point freely",
};
