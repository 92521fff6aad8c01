/** The French sentences for encounters. */

import type { en } from "./en";

export const fr: typeof en = {
  "tab.combat": "Combat",
  "field.initiative": "Initiative",
  "system.missing":
    "Ce monde est en lecture seule : son système de règles, « {name} », n’est pas installé sur le serveur. Rien n’est perdu : installez-le et relancez Tabard pour rejouer.",
  "encounter.banner": "Rencontre",
  "encounter.round": "Round {round}",
  "encounter.over": "Terminé",
  "encounter.phases": "Phases",
  "encounter.awaiting": "On attend {names}",
  "encounter.theGm": "le MJ",
  "encounter.turnOf": "Au tour de {name}",
  "encounter.none": "Pas de combat pour le moment.",
  "encounter.noneGm":
    "Pas de combat pour le moment. Sélectionnez les participants, ou personne pour prendre toute la scène, puis lancez-en un.",
  "encounter.new": "Créer : {kind} ({count})",
  "encounter.frame": "Cadrer sur ceux qui se battent encore",
  "encounter.joinAll": "Ajouter le reste de la scène ({count})",
  "encounter.acting": "{count} peuvent agir",
  "encounter.which": "Rencontre",
  "encounter.menu": "Gérer la rencontre",
  "encounter.preparing":
    "Les joueurs n’en voient rien avant que vous ne commenciez, avec le bouton au-dessus de la carte.",
  "encounter.join": "Ajouter la sélection ({count})",
  "encounter.roll": "Lancer l’initiative de tous",
  "encounter.skip": "Passer les tours restants",
  "encounter.end": "Terminer la rencontre",
  "encounter.endWarning": "Elle s’arrête en l’état, et les questions en attente sont abandonnées.",
  "encounter.delete": "Retirer la rencontre",
  "encounter.deleteWarning":
    "Elle disparaît sans conclusion. Les pions, les blessures et le tchat restent.",
  "combatant.menu": "Gérer « {name} »",
  "combatant.call": "Lui donner le tour",
  "combatant.initiative": "Fixer l’initiative",
  "combatant.group": "{count|Mettre dans un groupe|Grouper la sélection}",
  "combatant.ungroup": "Sortir du groupe",
  "combatant.hide": "Cacher de la liste des joueurs",
  "combatant.reveal": "Montrer dans la liste des joueurs",
  "combatant.out": "Mettre hors de combat",
  "combatant.back": "Remettre en jeu",
  "combatant.isOut": "Hors de combat",
  "combatant.remove": "Retirer de la rencontre",
  "combatant.current": "C’est son tour :",
  "combatant.selectAll": "Tout sélectionner ({count})",
  "encounter.meters": "Niveaux",
};

export const refusalsFr = {
  encounter_not_found: "Cette rencontre n’existe pas, ou plus.",
  combatant_not_found: "Ce combattant n’est pas, ou plus, dans la rencontre.",
  not_in_encounter: "« {name} » n’est pas dans une rencontre qui le permette.",
  wrong_phase: "Ce n’est pas possible pendant cette phase.",
  out_of_turn: "Ce n’est pas le tour de « {name} ».",
  turn_passed: "Ce tour est déjà terminé.",
  turn_not_yours: "Seul le MJ, ou celui dont c’est le tour, peut passer à la suite.",
  encounter_ended: "Cette rencontre est terminée.",
  encounter_begun: "Cette rencontre a déjà commencé.",
  encounter_empty: "La rencontre est vide : ajoutez-y d’abord des pions.",
  encounter_twice: "« {name} » participe déjà à une rencontre de ce type.",
  combatant_unfit: "« {name} » n’a pas le type de fiche que demande cette rencontre.",
};
