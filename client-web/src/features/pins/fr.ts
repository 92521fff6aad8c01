/** The French sentences for pins. */

import type { en } from "./en";

export const fr: typeof en = {
  "tool.pins": "Épingles",
  "pin.hint":
    "Cliquez sur la carte pour poser une épingle, sur une épingle pour la modifier, ou faites-la glisser.",
  "pin.new": "Nouvelle épingle",
  "pin.here": "Poser une épingle ici",
  "pin.edit": "Modifier l’épingle",
  "pin.hide": "Cacher l’épingle",
  "pin.reveal": "Révéler l’épingle",
  "pin.delete": "Supprimer l’épingle",
  "pin.deleted": "Épingle supprimée.",
  "pin.placed": "Note épinglée. Seuls ses lecteurs voient cette épingle.",
  "pin.named": "Épingle : {name}",
  "pin.named.hidden": "Épingle cachée : {name}",
  "pin.note": "Ouvre la note",
  "pin.noNote": "Aucune",
  "pin.labelled": "Les joueurs qui ne peuvent pas lire la note ne voient que le libellé.",
  "pin.unlabelled": "Sans libellé, seuls les lecteurs de la note voient cette épingle.",
  "pin.hidden": "Cachée aux joueurs",
  "pin.icon": "Icône",
  "pin.icon.pin": "Lieu",
  "pin.icon.book": "Livre",
  "pin.icon.house": "Maison",
  "pin.icon.castle": "Château",
  "pin.icon.door": "Porte",
  "pin.icon.skull": "Danger",
  "pin.icon.swords": "Combat",
  "pin.icon.gem": "Trésor",
  "pin.icon.key": "Clé",
  "pin.icon.eye": "Indice",
  "pin.icon.flag": "Drapeau",
  "pin.icon.tree": "Forêt",
};

export const refusalsFr = {
  pin_not_found: "Cette épingle n’existe pas, ou plus.",
};
