"""The names of the ready-made sheets, and of their lines."""

from tabard.rules import Words

WORDS: Words = {
    "preset.pilot": ("Fighter pilot", "Pilote de chasse"),
    "preset.smuggler": ("Smuggler", "Contrebandière"),
    "preset.mystic": ("Wandering Jedi", "Jedi errant"),
    "preset.soldier": ("Pirate", "Pirate"),
    "preset.blasters": ("Blasters", "Blasters"),
    "preset.bluff": ("Bluff", "Baratin"),
    "preset.fencing": ("Lightsaber", "Sabre laser"),
    "preset.telekinesis": ("Telekinesis", "Télékinésie"),
    "preset.pistol": ("Blaster pistol", "Pistolet blaster"),
    "preset.rifle": ("Blaster rifle", "Fusil blaster"),
    "preset.knife": ("Vibroknife", "Vibrocouteau"),
    "preset.lightsaber": ("Lightsaber", "Sabre laser"),
    "preset.jacket": ("Lined jacket", "Blouson renforcé"),
    "preset.plates": ("Plate armour", "Armure de plaques"),
    "preset.push": ("Force push", "Poussée de Force"),
    "preset.push.effect": ("Hurls someone 5 m back.", "Projette quelqu’un à 5 m en arrière."),
    "preset.fighter": ("Fighter", "Chasseur"),
    "preset.freighter": ("Freighter", "Cargo"),
    "preset.interceptor": ("Interceptor", "Intercepteur"),
    "preset.gunship": ("Gunship", "Canonnière"),
}
