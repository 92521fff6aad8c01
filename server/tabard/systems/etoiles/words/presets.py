"""The names of the ready-made sheets."""

from tabard.rules import Words

WORDS: Words = {
    "preset.marshal": ("Marshal", "Maréchale"),
    "preset.mentalist": ("Mentalist", "Mentaliste"),
    "preset.scout": ("Scout", "Éclaireuse"),
    "preset.technomage": ("Technomage", "Technomage"),
    "preset.champion": ("Champion", "Champion"),
    "preset.suggestion": ("Suggestion", "Suggestion"),
    "preset.nano_swarm": ("Nano swarm", "Essaim nano"),
    "preset.troopers": ("Troopers", "Fantassins"),
    "preset.gunners": ("Gunners", "Artilleurs"),
    "preset.skimmers": ("Skimmers", "Glisseurs"),
    "preset.walkers": ("Walkers", "Marcheurs"),
    "preset.ghouls": ("Ghouls", "Goules"),
    "preset.raiders": ("Raiders", "Pillards"),
    "preset.drones": ("Drones", "Drones"),
    "preset.golems": ("Golems", "Golems"),
}
