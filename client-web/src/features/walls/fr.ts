/** The French sentences for walls and doors. */

import type { en } from "./en";

export const fr: typeof en = {
  "wall.tool": "Murs et portes",
  "wall.select": "Sélectionner des murs",
  "wall.wall": "Mur",
  "wall.window": "Fenêtre",
  "wall.curtain": "Rideau",
  "wall.terrain": "Relief",
  "wall.oneWay": "Sens unique",
  "wall.door": "Porte",
  "wall.secret": "Porte secrète",
  "wall.wall.about": "Bloque la vue et le passage.",
  "wall.window.about": "Bloque le passage, pas la vue.",
  "wall.curtain.about": "Bloque la vue, pas le passage.",
  "wall.terrain.about":
    "La vue en franchit un et s’arrête au second. Entourez-en un rocher ou un arbre.",
  "wall.oneWay.about": "On ne voit et ne passe que dans le sens de la flèche.",
  "wall.door.about": "Les joueurs qui la voient l’ouvrent en s’en approchant.",
  "wall.secret.about": "Les joueurs la prennent pour un mur.",
  "wall.hint.draw": "Cliquez d’angle en angle, ou faites glisser.",
  "wall.hint.select":
    "Cliquez sur un mur ou tracez un cadre. Faites glisser une extrémité pour la déplacer. Un double clic scinde un mur.",
  "wall.hint.selected":
    "{count} {count|mur sélectionné|murs sélectionnés}. Choisissez un type pour {count|le|les} changer.",
  "wall.split": "Scinder le mur ici",
  "wall.halve": "Scinder le mur en deux",
  "wall.flip": "Inverser le sens",
  "wall.deleted": "{count} {count|mur supprimé|murs supprimés}.",
  "doorway.open": "Ouvrir la porte",
  "doorway.closed": "Fermer la porte",
  "doorway.locked": "Verrouiller la porte",
  "doorway.unlock": "Déverrouiller la porte",
  "keys.walls": "W\nMurs et portes",
  "keys.chain": "Échap, ou clic droit\nTerminer une ligne de murs",
  "keys.unsnapped": "Alt + clic\nPoser un point librement",
};

export const refusalsFr = {
  door_not_found: "Cette porte n’existe pas, ou plus.",
  wall_in_the_way: "Un mur ou une porte fermée barre la route à « {name} ».",
  selection_too_large: "C’est trop à modifier d’un coup. Réduisez la sélection.",
  wall_not_found: "Ce mur n’existe pas, ou plus.",
  wall_split_at_end: "Un mur se scinde entre ses extrémités, pas sur l’une d’elles.",
  wall_repeated: "Le même mur figure deux fois.",
  door_locked: "Cette porte est verrouillée.",
  door_out_of_reach: "Aucun de vos pions n’est à côté de cette porte.",
};
