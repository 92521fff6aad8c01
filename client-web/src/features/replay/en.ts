/** The English sentences for replays. */

export const en = {
  "chapter.numbered": "Chapter {number}",
  "chapter.after": "After “{name}”",
};
