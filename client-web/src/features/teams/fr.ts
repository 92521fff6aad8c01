/** The French sentences for teams. */
import type { en } from "./en";

export const fr: typeof en = {
  "team.title": "Équipes et prêts",
  "team.new": "Nouvelle équipe",
  "team.about":
    "Une équipe partage ses fiches, ses ordres secrets et son tchat /t. Vous pouvez confier les personnages d’un absent à un autre joueur.",
  "team.of": "Équipe de {name}",
  "team.lend": "Qui remplace {name}",
  "team.nobody": "Personne",
  "team.ofOwner": "Celle de son joueur",
  "team.ofGm": "Celle du MJ",
  "team.lentTo": "joué par {name}",
};

export const refusalsFr = {
  team_not_found: "Cette équipe n’existe pas, ou plus.",
  team_fixed: "Les deux premières équipes ne peuvent pas être supprimées.",
  player_needed: "Seule la place d’un joueur peut être choisie ici.",
};
