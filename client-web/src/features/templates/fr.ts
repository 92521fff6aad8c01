/** The French sentences for area templates. */

import type { en } from "./en";

export const fr: typeof en = {
  "shape.circle": "Cercle",
  "shape.cone": "Cône",
  "shape.line": "Ligne",
  "shape.rectangle": "Rectangle",
  "shape.circle.hint": "Faites glisser depuis le centre",
  "shape.cone.hint": "Faites glisser depuis la pointe",
  "shape.line.hint": "Faites glisser d’un bout à l’autre",
  "shape.rectangle.hint": "Faites glisser d’un coin à l’autre",
  "template.tool": "Gabarits",
  "template.chosen": "Gabarit choisi",
  "template.radius": "Rayon",
  "template.length": "Longueur",
  "template.width": "Largeur",
  "template.spread": "Angle",
  "template.bounds": "{label} : indiquez un nombre entre {least} et {most}.",
  "template.turnLeft": "Tourner le gabarit à gauche",
  "template.turnRight": "Tourner le gabarit à droite",
  "template.hide": "Cacher le gabarit aux joueurs",
  "template.reveal": "Montrer le gabarit aux joueurs",
  "template.placeHidden": "Le poser caché aux joueurs",
  "template.delete": "Supprimer le gabarit",
  "template.deleted": "Gabarit supprimé",
  "template.leave": "Laisser ce gabarit",
  "template.empty": "Il ne couvre aucun pion.",
  "template.covers": "Couvre {count} {count|pion|pions}",
  "template.select": "Sélectionner les pions couverts",
  "multiTarget.menu": "Agir sur chaque pion couvert",
  "multiTarget.nobody": "Sélectionnez d’abord le personnage qui agit.",
  "multiTarget.count": "{count} {count|cible|cibles}",
  "multiTarget.progress": "Cible {place} sur {count} : {name}",
  "multiTarget.stop": "Arrêter",
  "keys.template": "G\nGabarits",
};

export const refusalsFr = {
  template_not_found: "Ce gabarit n’existe pas, ou plus.",
  template_too_many_targets: "Une action peut viser {limit} cibles au plus. Réduisez le gabarit.",
  template_not_yours: "Seuls le MJ et la personne qui a posé ce gabarit peuvent le modifier.",
  templates_too_many: "Vous avez déjà {most} gabarits sur cette scène. Supprimez-en un d’abord.",
};
