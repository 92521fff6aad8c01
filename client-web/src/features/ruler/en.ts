/** The English sentences for the ruler. */

export const en = {
  "ruler.title": "Ruler",
  "ruler.hint": "Drag, or mark each point of a path",
  "ruler.back": "Remove the last point",
  "ruler.clear": "Clear the ruler",
  "ruler.kept": "Keep the ruler to myself",
  "keys.ruler": "M\nRuler",
  "keys.waypoint": "Space or right-click, while dragging\nAdd a waypoint",
};
