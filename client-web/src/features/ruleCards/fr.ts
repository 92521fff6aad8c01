/** The French sentences for rule cards. */
import type { en } from "./en";

export const fr: typeof en = {
  odds: "Chances",
  "odds.veiled": "Cela dépend d’une valeur que vous ignorez.",
  "figure.unknown": "Vous ignorez cette valeur.",
  "figure.overridden": "Imposé par le MJ",
  "figure.override": "Modifier les valeurs",
  "figure.overrideHint": "Remplacez une valeur ou un dé. La carte du jet l’indiquera.",
  "card.more": "Afficher {count} lignes de plus",
  "card.private": "Visibilité restreinte",
  "card.dismiss": "Masquer cette carte",
  "chart.start": "Début",
};
