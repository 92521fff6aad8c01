/** The English sentences for rule cards. */

export const en = {
  odds: "Chance",
  "odds.veiled": "It depends on a number that you do not know.",
  "figure.unknown": "You do not know this number.",
  "figure.overridden": "Set by the GM",
  "figure.override": "Change the numbers",
  "figure.overrideHint": "Type over any number or die. The card will say that you did.",
  "card.more": "Show {count} more lines",
  "card.private": "Not everyone sees this",
  "card.dismiss": "Dismiss this card",
  "chart.start": "Start",
};
