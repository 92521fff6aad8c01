import type { archivesEn } from "./archives.en";

export const archivesFr: typeof archivesEn = {
  "archive.export": "Exporter {name}",
  "archive.packing": "Archivage de {name}…",
  "archive.receiving": "Téléchargement de {name}…",
  "archive.restore": "Restaurer une archive",
  "archive.restoring": "Vérification et restauration de {name}…",
  "archive.drop": "Déposez une archive pour en faire un nouveau monde",
  "archive.restored":
    "Le monde « {name} » est restauré. Une archive ne contient aucun lien : ouvrez-le, puis donnez-en un nouveau à chaque joueur avec Inviter.",
  "archive.justRestored": "Tout juste restauré",
  "fork.title": "Bifurquer vers un nouveau monde",
  "fork.about":
    "Le nouveau monde reprend l’historique jusqu’à cet instant, avec les mêmes places. Celui-ci ne change pas.",
  "fork.name": "{name} (et si…)",
  "fork.action": "Bifurquer",
  "fork.ready": "Le monde « {name} » est prêt",
  "fork.links":
    "Personne d’autre n’a de lien pour y entrer. Une fois sur place, donnez-en un à chaque joueur avec Inviter. L’hôte le retrouve aussi parmi ses mondes.",
  "fork.stay": "Rester ici",
  "fork.open": "Ouvrir dans un nouvel onglet",
};
