/** The French sentences for scenes. */
import type { en } from "./en";

export const fr: typeof en = {
  "field.width": "Largeur (cases)",
  "field.height": "Hauteur (cases)",
  "empty.gm": "Déposez une carte ici",
  "empty.gm.detail":
    "Une image, ou une carte avec ses murs, ses portes et ses lumières : Universal VTT (.dd2vtt, .uvtt, .df2vtt) ou scène Foundry (.json).",
  "empty.player": "Le MJ plante le décor",
  "empty.player.detail": "La carte apparaîtra ici toute seule.",
  scenes: "Scènes",
  "scene.all": "Toutes les scènes",
  "scene.new": "Nouvelle scène",
  "scene.import": "Importer une carte ou une image",
  "scene.blank": "Scène vierge",
  "scene.settings": "Réglages de la scène",
  "scene.active": "Les joueurs voient cette scène",
  "scene.unseen": "Les joueurs ne voient pas cette scène",
  "scene.activate": "Montrer aux joueurs",
  "scene.withdraw": "Ne plus la montrer aux joueurs",
  "scene.delete": "Supprimer la scène",
  "scene.deleteWarning": "Ses pions, ses murs et ses lumières disparaîtront avec elle.",
  "scene.objectsBlock": "Le mobilier arrête les pions des joueurs",
  "scene.cell": "1 case = {distance}",
  "scene.noToken": "Vous n’avez pas encore de pion sur cette scène.",
  "past.noScene": "Aucune carte n’était montrée à ce moment",
  "posting.title": "Qui est sur quelle scène",
  "posting.send": "Envoyer des joueurs",
  "posting.follows": "Avec la table",
  "posting.followsTo": "Avec la table ({name})",
  "posting.about":
    "Un joueur envoyé sur une scène y reste quand vous en montrez une autre. Ses pions ne le suivent pas.",
  "posting.here": "{names} {count|est|sont} sur cette scène",
  "posting.away": "{names} {count|est|sont} sur une autre scène",
  "posting.recall": "Rappeler",
  "posting.recallAll": "Rappeler tout le monde",
};

export const refusalsFr = {
  scene_not_found: "Cette scène n’existe pas, ou plus.",
};
