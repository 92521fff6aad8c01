/** The French sentences for the journal. */
import type { en } from "./en";

export const fr: typeof en = {
  "tab.journal": "Journal",
  "journal.addNote": "Note",
  "journal.addPicture": "Image",
  "journal.addTable": "Table aléatoire",
  "journal.search": "Chercher dans le journal",
  "journal.noMatch": "Rien dans le journal ne contient ces mots.",
  "journal.empty.gm":
    "Écrivez une note, ou déposez ici une image pour en faire une aide de jeu. Un fichier CSV devient une table aléatoire.",
  "journal.empty.player":
    "Ce que le MJ partage apparaîtra ici. Vous pouvez aussi y prendre vos propres notes.",
  "journal.empty.spectator": "Les notes et aides de jeu partagées avec tous apparaissent ici.",
  "journal.unsaved": "Brouillon",
};
