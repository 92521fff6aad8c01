/** The English sentences for the journal. */

export const en = {
  "tab.journal": "Journal",
  "journal.addNote": "Note",
  "journal.addPicture": "Picture",
  "journal.addTable": "Roll table",
  "journal.search": "Search the journal",
  "journal.noMatch": "Nothing in the journal holds those words.",
  "journal.empty.gm":
    "Write a note, or drop a picture here to make a handout. Drop a CSV file to make a roll table.",
  "journal.empty.player":
    "What the GM shares will appear here. You can keep notes of your own too.",
  "journal.empty.spectator": "The notes and handouts shared with everyone appear here.",
  "journal.unsaved": "Not saved",
};
