/** The French sentences for the game clock. */
import type { en } from "./en";

export const fr: typeof en = {
  "field.minutes": "Minutes",
  "clock.title": "Heure dans le jeu",
  "clock.time": "Jour {day}, {hour} h {minute}",
  "clock.advance": "Faire passer le temps",
  "clock.other": "Autre durée…",
  "clock.victims": "{names} n’y {count|résisterait|résisteraient} pas. Voici ce qui arriverait :",
  "clock.anyway": "Le faire passer quand même",
  "clock.unit": "Unité",
  "clock.minute": "Minutes",
  "clock.hour": "Heures",
  "clock.day": "Jours",
  "clock.week": "Semaines",
  "clock.month": "Mois de 30 jours",
};
