/** The English sentences for character import and export. */

export const en = {
  "character.keep": "Save or export",
  "character.export": "Export as a file",
  "character.import": "Import a character",
  "character.imported": "“{name}” was imported.",
  "character.refused": "“{name}” was not imported. {fault}",
  "character.line": "Line “{name}”: {fault}",
  "character.reset.title": "Some values were left out",
  "character.reset":
    "Only a GM can set these, so they start afresh: {fields}. To keep them, have the GM import the file and give you the sheet.",
};
