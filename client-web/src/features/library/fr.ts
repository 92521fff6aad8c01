/** The French sentences for the library. */
import type { en } from "./en";

export const fr: typeof en = {
  "library.title": "Bibliothèque",
  "library.world": "Ce monde",
  "library.where": "Fiches à afficher",
  "library.top": "Bibliothèque",
  "library.folder": "Dossier",
  "library.newFolder": "Nouveau dossier",
  "library.addPicture": "Ajouter une image",
  "library.picture": "Image",
  "library.shelf.actor": "Personnages",
  "library.shelf.unit": "Unités",
  "library.shelf.item": "Objets",
  "library.shelf.picture": "Images",
  "library.empty":
    "Rien pour l’instant. Rangez-y une fiche ou l’une de ses lignes, ou déposez des images ici : elles serviront dans tous vos mondes.",
  "library.nothingFound": "Rien de tel dans la bibliothèque.",
  "library.foreign": "Autres règles : {system}",
  "library.unknownSystem": "un système qui n’est pas installé",
  "library.more": "Options de {name}",
  "library.rename": "Renommer",
  "library.move": "Déplacer",
  "library.moveNamed": "Déplacer « {name} »",
  "library.deleteEntry":
    "Cet élément quitte la bibliothèque pour de bon. Les mondes qui s’en servent gardent leur copie.",
  "library.deleteFolder": "Seul le dossier disparaît : son contenu remonte d’un niveau.",
  "library.save": "Ranger dans la bibliothèque",
  "library.saved": "« {name} » est dans la bibliothèque.",
  "library.show": "Voir",
  "library.bring": "Ajouter à ce monde",
  "library.place": "Ajouter et poser sur la carte",
  "library.give": "Ajouter à la fiche de {name}",
  "library.giveSome": "Ajouter à une fiche",
  "library.noSheet": "Aucune fiche de ce monde n’accepte encore une telle ligne.",
  "library.given": "« {name} » est sur la fiche de {holder}.",
  "library.dropOnSheet": "Déposez-le sur une fiche, ou sur un pion qui en a une.",
  "library.asPortrait": "Portrait de {name}",
  "library.portrayed": "{name} a un nouveau portrait.",
  "library.asToken": "Nouveau pion",
  "library.asProp": "Nouvel accessoire",
  "library.asScene": "Nouvelle scène",
};

export const refusalsFr = {
  library_entry_not_found: "Cet élément n’est pas, ou plus, dans la bibliothèque.",
  library_folder_not_found: "Ce dossier n’est pas, ou plus, dans la bibliothèque.",
  library_folder_loop: "Un dossier ne peut pas être rangé dans lui-même.",
};
