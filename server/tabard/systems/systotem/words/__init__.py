"""The system's phrases, in English then French."""

from tabard.rules import Words
from tabard.systems.systotem.words import characters, combat, general, health

WORDS: Words = {**general.WORDS, **characters.WORDS, **combat.WORDS, **health.WORDS}
