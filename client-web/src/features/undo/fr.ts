/** The French sentences for undo, redo and rewind. */
import type { en } from "./en";

export const fr: typeof en = {
  "entry.number": "entrée {seq}",
  "entry.quoted": "{what} « {quote} »",
  "entry.reversing": "{deed} : {what}",
  "message.erased": "Effacé par le MJ",
  undo: "Annuler",
  "undo.last": "Annuler ma dernière action",
  "undo.did": "Annulé · {what}",
  "undo.done": "Annulé",
  "undo.possible": "Vous pourrez annuler cette suppression.",
  redo: "Rétablir",
  "redo.last": "Rétablir ce que j’ai annulé",
  "redo.did": "Rétabli · {what}",
  "redo.done": "Rétabli",
  conflict: "Une action plus récente en dépend, et doit être annulée d’abord. {what}",
  "conflict.title": "Impossible d’annuler cette seule action",
  "conflict.because":
    "{count|Une action plus récente en dépend|Ces actions plus récentes en dépendent} :",
  "conflict.more": "Et {count} de plus.",
  "conflict.together": "Vous pouvez les annuler ensemble, sans toucher au reste.",
  "conflict.orRewind": "Rembobiner, au contraire, ramène toute la partie juste avant.",
  "conflict.undoAll": "Annuler les {count} actions",
  "conflict.many": "Trop de choses en dépendent désormais, dont celle-ci :",
  "conflict.rewind":
    "Vous pouvez rembobiner toute la partie juste avant ce que vous vouliez annuler.",
  rewind: "Rembobiner la partie",
  "rewind.here": "Rembobiner jusqu’ici",
  "rewind.seekFirst": "Placez-vous d’abord dans le passé.",
  "rewind.title": "Rembobiner la partie ?",
  "rewind.to":
    "Pour toute la table, la partie reprend là où elle en était le {date}, après l’entrée {seq}.",
  "rewind.toStart": "Pour toute la table, le monde redevient vide.",
  "rewind.keeps": "La suite pourra toujours être revue, et un rembobinage peut s’annuler.",
  "rewind.done": "La partie est rembobinée.",
};

export const refusalsFr = {
  undo_nothing: "Il n’y a rien à annuler.",
  redo_nothing: "Il n’y a rien à rétablir.",
  undo_not_yours: "Vous ne pouvez annuler que vos propres actions, sur ce qui est encore à vous.",
  undo_done: "C’est déjà annulé, ou abandonné par un rembobinage.",
  undo_rolled: "Des dés ont été lancés : seul le MJ peut annuler cela.",
  undo_revealed: "Cela vous a montré quelque chose de caché : seul le MJ peut l’annuler.",
  undo_conflict: "L’entrée {seq} en dépend. Annulez-la d’abord.",
  undo_conflict_gm:
    "L’entrée {seq} en dépend. Annulez-la d’abord, ou rembobinez à l’entrée {rewind}.",
  undo_conflict_unseen: "Ce qui s’est passé depuis en dépend. Le MJ peut rembobiner la partie.",
};
