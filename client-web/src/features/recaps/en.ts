/** The English sentences for recaps. */

export const en = {
  "recap.title": "Recap of chapter {number}",
  "recap.of": "Recap of “{name}”",
  "recap.audience": "Seen by",
  "recap.everyone": "Everyone (safe to share)",
  "recap.about.everyone":
    "Only what every player on the scene saw: no whisper, private roll or hidden number.",
  "recap.about.seat":
    "It holds what {name} could read, secrets included, except what they kept from you. Mind who you send it to.",
  "recap.about.own": "It holds all that you could read, your whispers included.",
  "recap.about.spectator": "It holds what you could watch.",
  "recap.format": "Format",
  "recap.html": "Web page",
  "recap.markdown": "Markdown",
  "recap.language": "Language",
  "recap.download": "Download",
  "recap.file": "Chapter {number}",
};
