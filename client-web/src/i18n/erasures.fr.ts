import type { erasuresEn } from "./erasures.en";

export const erasuresFr: typeof erasuresEn = {
  "erase.title": "Effacer définitivement",
  "erase.action": "Effacer définitivement",
  "erase.final":
    "Impossible d’annuler ensuite. Les archives, comptes rendus et sauvegardes de l’hôte déjà faits ne changent pas.",
  "erase.what": "Que faut-il effacer ?",
  "erase.picture": "Une image",
  "erase.name": "Le nom d’une personne",
  "erase.message.title": "Effacer ce message ?",
  "erase.message.about":
    "Il disparaîtra du tchat, des rediffusions, des comptes rendus et des prochaines archives. Ses effets sur la partie restent.",
  "erase.message.done": "Le message a été effacé.",
  "erase.picture.about":
    "Elle disparaîtra des scènes, des pions et des fiches qui l’ont montrée, rediffusions comprises.",
  "erase.picture.choose": "Images utilisées dans ce monde",
  "erase.picture.none": "Ce monde n’a jamais utilisé d’image.",
  "erase.picture.unnamed": "Image",
  "erase.picture.done": "L’image a été effacée.",
  "erase.name.about":
    "Partout où il forme un mot entier, avec ou sans majuscules ni accents, il devient « … » : noms des participants, messages, fiches et rediffusions. Effacez le prénom puis le nom pour les retrouver aussi quand ils sont seuls.",
  "erase.name.title": "Effacer « {name} » partout ?",
  "erase.name.found":
    "Il figure dans {entries} {entries|entrée|entrées} de l’historique, {messages} {messages|message|messages} et {seats} {seats|nom|noms} de participant. Si cela paraît beaucoup, c’est peut-être aussi un mot courant.",
  "erase.name.done": "Le nom a été effacé.",
};
