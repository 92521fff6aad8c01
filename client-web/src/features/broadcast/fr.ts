/** The French sentences for the broadcast page. */
import type { en } from "./en";

export const fr: typeof en = {
  "broadcast.title": "Diffusion",
  "broadcast.connecting": "La diffusion va commencer…",
  "broadcast.waiting": "La partie arrive dans un instant.",
  "broadcast.reconnecting": "Reconnexion…",
  "broadcast.refused": "Ce lien ne peut pas être diffusé",
  "broadcast.refused.why":
    "C’est celui d’un MJ ou d’un joueur : il montrerait des secrets à votre public. Dans Invitations, créez un lien de spectateur et prenez son adresse de diffusion.",
  "broadcast.ended": "Demandez un nouveau lien de spectateur au MJ.",
  "broadcast.replay": "Rediffusion",
  "broadcast.score": "Tableau des scores",
  "broadcast.ticker": "Derniers jets",
};
