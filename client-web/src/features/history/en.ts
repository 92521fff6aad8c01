/** The English sentences for the history tab. */

export const en = {
  "tab.history": "History",
  "history.search": "Search the history",
  "history.sought": "Words or a name",
  "history.clear": "Clear the search",
  "history.character": "Search by character",
  "history.reading": "Reading the history…",
  "history.empty": "What happens at the table will be listed here.",
  "history.notFound": "Nothing matches.",
  "history.latest": "Go to the latest",
  "history.earlier": "Look further back",
  "entry.menu": "Options: {what}",
  "entry.replay": "Replay from here",
  "entry.undo": "Undo this",
  "entry.undone": "Undone",
  "entry.erase": "Erase this message",
  "message.menu": "This message’s options",
};
