/** The French sentences for erasure. */
import type { en } from "./en";

export const fr: typeof en = {
  "erase.title": "Effacer définitivement",
  "erase.action": "Effacer définitivement",
  "erase.final":
    "Impossible d’annuler ensuite. Les sauvegardes automatiques sont nettoyées aussi. Les variantes, ainsi que les archives, comptes rendus et sauvegardes déjà faits à la main, ne changent pas.",
  "erase.what": "Que faut-il effacer ?",
  "erase.picture": "Une image",
  "erase.name": "Un nom",
  "erase.message.title": "Effacer ce message ?",
  "erase.message.about":
    "Il disparaîtra du tchat, des rediffusions, des comptes rendus et des prochaines archives. Ses effets sur la partie restent.",
  "erase.message.done": "Le message a été effacé.",
  "erase.picture.about":
    "Elle disparaîtra des scènes, des pions et des fiches qui l’ont montrée, rediffusions comprises.",
  "erase.picture.choose": "Images de ce monde",
  "erase.picture.none": "Ce monde n’a aucune image.",
  "erase.picture.unnamed": "Sans nom",
  "erase.picture.done": "L’image a été effacée.",
  "erase.sound": "Un son",
  "erase.sound.about":
    "Il s’arrêtera et disparaîtra de la liste des sons, des rediffusions et des prochaines archives.",
  "erase.sound.choose": "Sons de ce monde",
  "erase.sound.none": "Ce monde n’a aucun son.",
  "erase.sound.unnamed": "Jamais utilisé",
  "erase.sound.listen": "Écouter « {name} », sur cet appareil seulement",
  "erase.sound.done": "Le son a été effacé.",
  "erase.name.about":
    "Partout où il forme un mot entier, avec ou sans majuscules ni accents, il devient « … » : noms des participants, messages, fiches et rediffusions. Effacez le prénom puis le nom pour les retrouver aussi quand ils sont seuls.",
  "erase.name.title": "Effacer « {name} » partout ?",
  "erase.name.found":
    "Il figure dans {entries} {entries|entrée|entrées} de l’historique, {messages} {messages|message|messages} et {seats} {seats|nom|noms} de participant. Si cela paraît beaucoup, c’est peut-être aussi un mot courant.",
  "erase.name.absent":
    "Il ne figure dans rien de ce que vous pouvez lire : vérifiez l’orthographe.",
  "erase.name.private":
    "Il sera aussi effacé des messages et des jets privés des autres, qui ne sont pas comptés.",
  "erase.name.done": "Le nom a été effacé.",
};

export const refusalsFr = {
  erasure_name_short: "Un nom à effacer doit compter au moins {least} lettres.",
  erasure_picture_absent: "Ce monde n’a jamais utilisé cette image, ou elle est déjà effacée.",
  erasure_no_picture: "Choisissez l’image à effacer.",
  erasure_unclear: "Indiquez une seule chose : un message, une image, un son ou un nom.",
  erasure_no_sound: "Choisissez le son à effacer.",
  erasure_sound_absent: "Ce monde n’a jamais eu ce son, ou il est déjà effacé.",
  erasure_unfinished:
    "C’est effacé du monde, mais pas encore de toutes les sauvegardes. Le journal du serveur en donne la cause ; Tabard réessaiera.",
};
