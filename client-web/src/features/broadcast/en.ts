/** The English sentences for the broadcast page. */

export const en = {
  "broadcast.title": "Broadcast",
  "broadcast.connecting": "The broadcast is about to begin…",
  "broadcast.waiting": "The game will be here in a moment.",
  "broadcast.reconnecting": "Reconnecting…",
  "broadcast.refused": "This link cannot be broadcast",
  "broadcast.refused.why":
    "It is a GM’s or a player’s, so it would show secrets to your viewers. In Invitations, make a spectator’s link and use its broadcast address.",
  "broadcast.ended": "Ask the GM for a new spectator’s link.",
  "broadcast.replay": "Replay",
  "broadcast.score": "Scoreboard",
  "broadcast.ticker": "Latest rolls",
};
