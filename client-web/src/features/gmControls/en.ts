/** The English sentences for pausing and viewing as a player. */

export const en = {
  "viewAs.title": "View as a player",
  "viewAs.one": "View as {name}",
  "viewAs.banner": "You see what {name} sees",
  "viewAs.withheld": "Stopped where the withheld stretch begins",
  "viewAs.leave": "Back to my view",
  "pause.start": "Pause the game",
  "pause.end": "Resume the game",
  "pause.resume": "Resume",
  "pause.banner": "Game paused",
  "pause.detail": "Players cannot move or act, and deadlines wait.",
  "keys.pause": "P\nPause or resume the game",
};
