/** The English sentences for the rule system's settings. */

export const en = {
  "rules.title": "Rules: {name}",
  "rules.settings": "Settings",
  "rules.tables": "Tables",
  "rules.unofficial":
    "These rules are unofficial. A ruling is our reading of something unclear; a house rule fills a gap.",
};
