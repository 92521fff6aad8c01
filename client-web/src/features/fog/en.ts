/** The English sentences for fog. */

export const en = {
  "fog.tool": "Fog",
  "fog.effect": "What painting does",
  "fog.hide": "Hide",
  "fog.reveal": "Reveal",
  "fog.brush": "Brush",
  "fog.rectangle": "Rectangle",
  "fog.polygon": "Polygon",
  "fog.brush.hint": "Drag to paint. Players see nothing under the fog.",
  "fog.rectangle.hint": "Drag from one corner to the other.",
  "fog.polygon.hint": "Click each corner, then the first one again.",
  "fog.size": "Brush size",
  "fog.cover": "Cover all",
  "fog.clear": "Clear all",
  "fog.covered": "The whole scene is under fog.",
  "fog.cleared": "The painted fog is gone.",
  "fog.reset": "Forget explored ground",
  "fog.reset.all": "For everyone",
  "fog.reset.one": "For {name}",
  "fog.forgotten": "Explored ground forgotten.",
  "keys.fog": "B\nFog",
};
