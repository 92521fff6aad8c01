/** The French sentences for the history tab. */
import type { en } from "./en";

export const fr: typeof en = {
  "tab.history": "Historique",
  "history.search": "Chercher dans l’historique",
  "history.sought": "Des mots ou un nom",
  "history.clear": "Vider la recherche",
  "history.character": "Chercher par personnage",
  "history.reading": "Lecture de l’historique…",
  "history.empty": "Ce qui se passe à la table s’inscrira ici.",
  "history.notFound": "Aucun résultat.",
  "history.latest": "Voir les plus récentes",
  "history.earlier": "Remonter plus loin",
  "entry.menu": "Options : {what}",
  "entry.replay": "Revoir à partir d’ici",
  "entry.undo": "Annuler cette action",
  "entry.undone": "Annulé",
  "entry.erase": "Effacer ce message",
  "message.menu": "Options de ce message",
};

export const refusalsFr = {
  entry_not_found: "Il n’y a pas d’entrée {seq}, ou pas encore.",
};
