"""The system's phrases, in English then French."""

from tabard.rules import Words
from tabard.systems.etoiles.words import battles, combat, presets, settings, sheets, tables

WORDS: Words = {
    "system.name": ("Étoiles Lointaines", "Étoiles Lointaines"),
    "system.about": (
        "Unofficial. Characters, personal combat, the GM’s tables and mass battles.",
        "Non officiel. Personnages, combats, tables du MJ et batailles de masse.",
    ),
    **sheets.WORDS,
    **combat.WORDS,
    **battles.WORDS,
    **tables.WORDS,
    **settings.WORDS,
    **presets.WORDS,
}
