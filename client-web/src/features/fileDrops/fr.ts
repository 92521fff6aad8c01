/** The French sentences for dropped files. */

import type { en } from "./en";

export const fr: typeof en = {
  "drop.gm": "Déposez une carte, un portrait, un accessoire, un personnage, une table ou un son.",
  "drop.player": "Déposez un personnage, ou une image sur votre pion pour en faire son portrait.",
  "drop.which": "Que faire de « {name} » ?",
  "drop.asMap": "Une carte, pour une nouvelle scène",
  "drop.asToken": "Un pion, là où je l’ai déposé",
  "drop.asProp": "Un accessoire, sous les pions",
  "import.asPicture": "L’image de « {name} »",
};

export const refusalsFr = {
  drop_on_token: "Déposez une image sur votre propre pion pour changer son portrait.",
};
