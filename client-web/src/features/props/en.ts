/** The English sentences for props. */

export const en = {
  "tool.props": "Props",
  "prop.add": "Add a picture",
  "prop.hint": "Drop pictures of furniture, carts or traps on the map.",
  "prop.hint.pick": "Click a prop to move, resize or turn it, or drag a box round several.",
  "prop.turn": "Turn a quarter",
  "prop.front": "Bring to the front",
  "prop.back": "Send to the back",
  "prop.locked": "Locked",
  "prop.hidden": "Hidden from players",
  "prop.sightOnly": "Shown only while in sight",
  "prop.duplicate": "Duplicate",
  "prop.delete": "Delete the {count|prop|props}",
  "prop.edit": "Edit this prop",
  "prop.keys": "O\nPlace props",
  "prop.keys.free": "Alt + drag\nMove, resize or turn a prop freely",
  "prop.keys.stretch": "Shift + drag a corner\nStretch a prop",
  "prop.keys.duplicate": "Ctrl + D\nDuplicate a prop",
};
