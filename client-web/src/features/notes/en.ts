/** The English sentences for notes. */

export const en = {
  "note.new": "New note",
  "note.blank": "This note is empty.",
  "note.text": "Text",
  "note.text.hint":
    "Write freely: **bold**, *italics*, # a heading, - a list.\nThe GM can read your notes.",
  "note.text.hint.gm":
    "Write freely: **bold**, *italics*, # a heading, - a list.\n[gm]Players never get what is between these marks.[/gm]",
  "note.marker": "gm",
  "note.secret": "GM only",
  "note.side": "View",
  "note.side.write": "Write",
  "note.side.preview": "Preview",
  "note.side.public": "As a player",
  "note.tooLong":
    "This is {count} {count|character|characters} too long. Move a part to another note.",
  "note.meanwhile":
    "Someone has just changed this note. Saving keeps their changes too, or else shows you both versions.",
  "note.theirs": "Their version: copy into yours what should stay",
  "note.open": "Its readers can edit it",
  "note.loading": "Loading the picture…",
  "note.enlarge": "Enlarge the picture",
  "note.pin": "Pin on the map",
  "note.show": "Show now",
  "note.showNamed": "Show “{name}” now",
  "note.shareAndShow": "Share and show",
  "note.shown": "“{name}” opens on its readers’ screens.",
  "note.showing": "The GM is showing “{name}”.",
  "note.read": "Open",
  "note.unseen": "New",
  "format.bold": "Bold",
  "format.italic": "Italics",
  "format.heading": "Heading",
  "format.bullets": "List",
  "format.numbers": "Numbered list",
  "format.quote": "Quote",
  "format.link": "Link",
  "format.secret": "GM-only passage",
};
