/** The French sentences for lights. */

import type { en } from "./en";

export const fr: typeof en = {
  "sight.senses": "Vision et lumière",
  "sight.unlimited": "Illimitée",
  "sight.inUnit": "{label} ({unit})",
  "field.sight": "Portée de la vue",
  "field.darkvision": "Vision dans le noir",
  "field.bright": "Lumière vive",
  "field.dim": "Lumière faible",
  "field.light_bright": "Lumière vive",
  "field.light_dim": "Lumière faible",
  "field.intensity": "Intensité",
  "light.tool": "Lumières",
  "light.none": "Aucune lumière",
  "light.candle": "Bougie",
  "light.torch": "Torche",
  "light.lantern": "Lanterne",
  "light.edit": "Modifier la lumière",
  "light.colour": "Couleur de la lumière",
  "light.kindle": "Allumer",
  "light.douse": "Éteindre",
  "light.reach": "Vive jusqu’à {bright}, faible jusqu’à {dim}",
  "light.out": "Éteinte",
  "light.deleted": "Lumière supprimée.",
  "light.hint":
    "Cliquez pour poser une lumière. Faites-la glisser pour la déplacer, cliquez dessus pour la régler.",
  "light.hint.day": "Les lumières se voient dès que la scène est un peu obscure.",
  "light.flame": "Flamme",
  "light.white": "Blanc",
  "light.moon": "Clair de lune",
  "keys.lights": "L\nLumières",
};

export const refusalsFr = {
  light_not_found: "Cette lumière n’existe pas, ou plus.",
};
