/** The French sentences for vision. */

import type { en } from "./en";

export const fr: typeof en = {
  "sight.vision": "Les joueurs ne voient que par leurs pions",
  "sight.exploration": "Ils gardent la carte de ce qu’ils ont vu",
  "sight.darkness": "Obscurité",
  "sight.darkness.full":
    "Les pions ne voient que ce qui est éclairé, ou à portée de leur vision dans le noir.",
  "sight.darkness.partial":
    "En dessous de 100\u00a0%, l’obscurité donne l’ambiance sans rien cacher.",
  "sight.off": "Les joueurs voient toute cette scène.",
  "sight.turnOn": "Les limiter à la vue de leurs pions",
  "sight.blind":
    "Tout est noir : ici, on voit par ses pions, et vous n’en avez pas sur cette scène.",
  "sight.unlit": "Il fait noir, et vous n’avez pas de lumière.",
  "sight.blindOthers": "Tout est noir : depuis cette place, aucun pion ne permet de voir la scène.",
};
