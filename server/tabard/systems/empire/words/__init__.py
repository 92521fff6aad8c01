"""The system's phrases, in English then French."""

from tabard.rules import Words
from tabard.systems.empire.words import general, sessions, skill_tests

WORDS: Words = {**general.WORDS, **skill_tests.WORDS, **sessions.WORDS}
