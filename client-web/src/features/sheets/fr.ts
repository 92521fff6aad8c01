/** The French sentences for character sheets. */
import type { en } from "./en";

export const fr: typeof en = {
  "tab.characters": "Personnages",
  "field.team": "Équipe",
  "field.sharing": "Qui lit cette fiche, en plus du MJ",
  "field.linked": "Leur fiche",
  "sharing.owner": "Son joueur",
  "sharing.team": "Son équipe",
  "sharing.all": "Tout le monde",
  "actors.empty": "Aucune fiche pour l’instant. Créez-en une avec un bouton ci-dessus.",
  "actors.none": "Les fiches que le MJ partage apparaîtront ici.",
  "actor.new": "Nouvelle fiche : {kind}",
  "actor.edit": "Nom, image et lecteurs",
  "actor.duplicate": "Dupliquer",
  "actor.place": "Poser sur la carte",
  "actor.placeNamed": "Poser « {name} » sur la carte",
  "actor.deleteWarning": "Ses pions liés restent sur la carte, sans fiche.",
  "preset.from": "Partir de",
  "preset.blank": "Zéro",
  "preset.about":
    "Une fiche toute prête vient avec son image et ses valeurs, modifiables à volonté.",
  "placing.count": "Combien sur la carte",
  "placing.one": "Cliquez sur la carte pour placer « {name} »",
  "placing.many": "Cliquez sur la carte pour placer {count} × {name}",
  "placing.middle": "Au centre",
  "placing.later": "Plus tard",
  "linked.yes": "Celle-ci",
  "linked.no": "Une copie chacun",
  "linked.yes.hint": "Ce qui arrive au pion arrive à cette fiche, sur toutes les scènes.",
  "linked.no.hint": "Chaque pion a ses propres blessures, et cette fiche reste intacte.",
  "sheet.notes": "Notes",
  "sheet.gm_notes": "Notes du MJ, jamais envoyées aux joueurs",
  "sheet.copy": "copie propre à ce pion",
  "sheet.roll": "Tester {name}",
  "sheet.unreadable":
    "Les valeurs de cette fiche sont conservées, mais ne peuvent s’afficher sans le système {name}.",
  "item.preset": "Modèle",
  "sheet.ticked": "{filled} sur {size}",
};

export const refusalsFr = {
  actor_not_found: "Cette fiche n’existe pas, ou plus.",
  item_not_found: "Cette ligne de la fiche n’existe pas, ou plus.",
  sheet_sealed:
    "Le sort de « {name} » est en jeu : pour l’instant, seul le MJ peut modifier sa fiche.",
  sheet_key_unknown: "Une formule demande « @{key} », que « {name} » n’a pas.",
  too_many_items: "Une fiche compte au plus {limit} lignes.",
  item_unfit: "La fiche de {holder} n’a pas de place pour une ligne comme « {name} ».",
};
