/** The French sentences for the ruler. */

import type { en } from "./en";

export const fr: typeof en = {
  "ruler.title": "Règle",
  "ruler.hint": "Faites glisser, ou marquez chaque étape",
  "ruler.back": "Retirer la dernière étape",
  "ruler.clear": "Effacer la règle",
  "ruler.kept": "Garder la règle pour moi",
  "keys.ruler": "M\nRègle",
  "keys.waypoint": "Espace ou clic droit, en glissant\nAjouter une étape",
};
