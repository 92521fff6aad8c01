/** The French sentences for recaps. */
import type { en } from "./en";

export const fr: typeof en = {
  "recap.title": "Compte rendu du chapitre {number}",
  "recap.of": "Compte rendu de « {name} »",
  "recap.audience": "Vu par",
  "recap.everyone": "Tout le monde (à partager sans crainte)",
  "recap.about.everyone":
    "Seulement ce qu’ont vu tous les joueurs présents sur la scène : ni message privé, ni jet privé, ni valeur cachée.",
  "recap.about.seat":
    "Il contient ce que {name} pouvait lire, secrets compris, sauf ce qui vous est caché. Attention à qui vous l’envoyez.",
  "recap.about.own": "Il contient tout ce que vous pouviez lire, vos messages privés compris.",
  "recap.about.spectator": "Il contient ce que vous pouviez regarder.",
  "recap.format": "Format",
  "recap.html": "Page web",
  "recap.markdown": "Markdown",
  "recap.language": "Langue",
  "recap.download": "Télécharger",
  "recap.file": "Chapitre {number}",
};
