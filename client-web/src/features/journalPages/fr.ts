/** The French sentences for the journal's pages. */
import type { en } from "./en";

export const fr: typeof en = {
  "journal.title": "Titre",
  "journal.untitled": "Sans titre",
  "journal.folder": "Dossier",
  "journal.folder.hint": "Facultatif",
  "journal.edit": "Modifier",
  "journal.more": "Plus",
  "journal.deleted": "Suppression de « {name} »",
  "journal.discard": "Abandonner",
  "journal.discard.title": "Abandonner vos modifications ?",
  "journal.discard.text": "Ce que vous avez écrit depuis le dernier enregistrement sera perdu.",
  "journal.gone":
    "L’original a été supprimé entre-temps, ou vous ne pouvez plus le modifier. Vous pouvez enregistrer une copie.",
  "journal.saveCopy": "Enregistrer une copie",
  "journal.overwrite": "Remplacer la leur",
  "journal.keys.save": "Ctrl+Entrée\nEnregistrer la note ou la table en cours",
  "journal.shareNamed": "Partager « {name} »",
  "journal.readers.edit": "Partager",
  "journal.readers": "Qui la lit, en plus du MJ",
  "journal.circle.none": "Personne",
  "journal.circle.some": "Au choix",
  "journal.circle.all": "Tous",
  "journal.circle.all.hint": "Tous les joueurs, et les spectateurs aussi.",
  "journal.noPlayers": "Il n’y a encore aucun joueur à choisir.",
  "journal.by": "Par {name}",
  "journal.gmOnly": "MJ seulement",
  "journal.private": "Auteur et MJ seulement",
  "journal.with": "Partagée avec {names}",
  "journal.withYou": "Partagée avec vous",
  "journal.withAll": "Partagée avec tous",
};
