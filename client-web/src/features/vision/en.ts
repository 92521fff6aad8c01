/** The English sentences for vision. */

export const en = {
  "sight.vision": "Players see only what their tokens see",
  "sight.exploration": "They keep the map of what they have seen",
  "sight.darkness": "Darkness",
  "sight.darkness.full": "Tokens see only what is lit, or within their darkvision.",
  "sight.darkness.partial": "Below 100%, darkness sets the mood and hides nothing.",
  "sight.off": "Players see this whole scene.",
  "sight.turnOn": "Limit them to their tokens’ sight",
  "sight.blind": "All is dark: here you see through your tokens, and you have none on this scene.",
  "sight.unlit": "It is pitch dark, and you carry no light.",
  "sight.blindOthers": "All is dark: no token gives sight of this scene from this seat.",
};
