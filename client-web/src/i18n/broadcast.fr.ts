import type { broadcastEn } from "./broadcast.en";

export const broadcastFr: typeof broadcastEn = {
  "field.delay": "Différé en secondes",
  "watch.sight": "Ce que voit le public",
  "watch.shared": "Ce que voient toutes les équipes de joueurs",
  "watch.team": "Ce que voit l’équipe « {name} »",
  "watch.teamGone": "Ce que voyait une équipe supprimée",
  "watch.director": "Toute la carte (régie)",
  "watch.about":
    "Le public suit aussi les jets et le combat, mais jamais les murmures ni les secrets.",
  "watch.warning": "Ce lien montre les pions cachés.",
  "watch.warning.delayed":
    "Ne le donnez pas à vos joueurs : le différé ne fait que retarder la fuite.",
  "watch.warning.live": "Sans différé, un joueur qui regarde vous verra préparer vos embuscades.",
  "watch.edit": "Vue et différé de « {name} »",
  "watch.live": "en direct",
  "watch.late.seconds": "différé de {count} s",
  "watch.late.minutes": "différé de {count} min",
  "address.table": "La table, avec son tchat et ses panneaux",
  "address.broadcast": "Vue de diffusion : elle suit l’action toute seule",
  "address.overlay": "Incrustation transparente, pour une source navigateur d’OBS",
  "address.copy": "Copier : {name}",
  "address.copied": "Adresse copiée.",
  "address.copyThis": "Copiez l’adresse sélectionnée.",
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
