/** The French sentences for the forms of actions and prompts. */

import type { en } from "./en";

export const fr: typeof en = {
  "field.target": "Cible",
  "field.tokens": "Pion",
  "token.sheet": "Ouvrir la fiche",
  "token.select": "Sélectionner « {name} »",
  "action.menu": "Actions",
  "action.aim": "Choisir une cible",
  "action.aiming": "Cliquez sur une cible ou un endroit. Échap annule.",
  "action.none": "Rien à faire ici pour le moment.",
  "action.target": "Cible (ou cliquez dessus sur la carte)",
  "action.adjust": "Options pour {name}",
  "action.roll": "Lancer",
  "action.confirm": "Valider",
  "prompt.open": "En attente",
  "prompt.answer": "Répondre",
  "prompt.answered": "a répondu",
  "prompt.score": "score {score}",
  "prompt.left": "encore {count} s",
  "prompt.locate": "Montrer sur la carte",
  "prompt.following": "Question suivante, sur {count}",
  "prompt.allTroops": "Sélectionner toute l’armée ({count})",
  "prompt.noTroop": "Tout désélectionner",
  "prompt.decline": "Refuser",
  "prompt.allByDefault": "{count|Réponse|Réponses} par défaut ({count})",
  "prompt.waiting": "{count} {count|question vous attend|questions vous attendent}",
  "prompt.yours": "À vous",
  "field.overrides": "La valeur du MJ",
  "action.referred": "Envoyé au MJ, qui lancera les dés.",
  "prompt.fold": "Mettre de côté",
};

export const refusalsFr = {
  target_not_found: "Cette cible n’est pas, ou plus, sur la carte.",
  prompt_not_found: "Cette question est déjà réglée, ou ne vous était pas posée.",
  action_unknown: "Ce système de règles n’a pas d’action « {name} ».",
  subject_unfit: "« {name} » ne peut pas faire cela.",
  subject_out: "« {name} » est hors de combat.",
  subject_unplaced: "« {name} » a besoin d’un pion sur la carte pour cela.",
  target_unfit: "« {name} » ne peut pas en être la cible.",
  target_out: "« {name} » est déjà hors de combat.",
  prompts_open: "Des questions attendent encore leur réponse.",
  prompt_answered: "Cette question a déjà reçu sa réponse.",
  prompt_not_due: "Le délai de cette question n’est pas écoulé.",
};
