/** The French sentences for sounds. */
import type { en } from "./en";

export const fr: typeof en = {
  "sounds.title": "Musique et sons",
  "sounds.own": "Mon volume",
  "sounds.mute": "Couper le son pour moi",
  "sounds.enable": "Activer le son",
  "sounds.music": "Musiques et ambiances",
  "sounds.effects": "Bruitages",
  "sounds.empty":
    "Ajoutez un fichier audio, ou déposez-le sur la page. Toute la table l’entend au même instant.",
  "sounds.add": "Ajouter un son",
  "sounds.stopAll": "Tout arrêter",
  "sounds.untitled": "Son",
  "sounds.play": "Jouer {name}",
  "sounds.pause": "Mettre {name} en pause",
  "sounds.stop": "Arrêter {name}",
  "sounds.loop": "Jouer {name} en boucle",
  "sounds.volume": "Volume de {name}",
  "sounds.position": "Position dans {name}",
  "sounds.toEffect": "Ranger dans les bruitages",
  "sounds.toMusic": "Ranger dans les musiques",
  "sounds.unplayable":
    "Ce son est abîmé, ou ce navigateur ne sait pas le lire. Le MP3 passe partout.",
  "sounds.failed": "Un des sons de la table ne peut pas être chargé ou lu dans ce navigateur.",
};

export const refusalsFr = {
  sound_damaged: "Le son est tronqué ou abîmé.",
  sound_not_found: "Ce son n’existe pas, ou plus.",
  sound_file_not_found: "Ce son n’est pas sur ce serveur : envoyez-le d’abord.",
  sound_unrecognised: "Ce n’est pas un son MP3, Ogg, WAV, FLAC, M4A ou WebM, ou il est abîmé.",
  sounds_too_many: "Pas plus de {limit} sons à la fois : arrêtez-en un d’abord.",
};
