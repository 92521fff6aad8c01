import type { sightEn } from "./sight.en";

export const sightFr: typeof sightEn = {};

export const sightRefusalsFr = {
  wall_not_found: "Ce mur n’existe pas, ou plus.",
  wall_repeated: "Le même mur figure deux fois.",
  light_not_found: "Cette lumière n’existe pas, ou plus.",
  door_locked: "Cette porte est verrouillée.",
  door_out_of_reach: "Aucun de vos pions n’est à côté de cette porte.",
  game_paused: "La partie est en pause.",
  fog_shapeless: "Il faut au brouillard trois sommets, ou le rayon d’un pinceau.",
};
