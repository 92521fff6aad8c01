/** The English sentences for dropped files. */

export const en = {
  "drop.gm": "Drop a map, a portrait, a prop, a character, a roll table or a sound.",
  "drop.player": "Drop a character file, or a picture on your token to make it its portrait.",
  "drop.which": "What is “{name}”?",
  "drop.asMap": "A map, for a new scene",
  "drop.asToken": "A token, where I dropped it",
  "drop.asProp": "A prop, under the tokens",
  "import.asPicture": "The picture of “{name}”",
};
