/** The French sentences for pausing and viewing as a player. */
import type { en } from "./en";

export const fr: typeof en = {
  "viewAs.title": "Voir comme un joueur",
  "viewAs.one": "Voir comme {name}",
  "viewAs.banner": "Vous voyez ce que voit {name}",
  "viewAs.withheld": "Arrêté au début du passage masqué",
  "viewAs.leave": "Revenir à ma vue",
  "pause.start": "Mettre la partie en pause",
  "pause.end": "Reprendre la partie",
  "pause.resume": "Reprendre",
  "pause.banner": "Partie en pause",
  "pause.detail": "Les joueurs ne peuvent ni bouger ni agir, et les délais sont suspendus.",
  "keys.pause": "P\nMettre en pause ou reprendre",
};

export const refusalsFr = {
  game_paused: "La partie est en pause.",
};
