"""The system's phrases, in English then French."""

from tabard.rules import Words
from tabard.systems.starwars.words import characters, combat, general, presets, space

WORDS: Words = {**general.WORDS, **characters.WORDS, **combat.WORDS, **space.WORDS, **presets.WORDS}
