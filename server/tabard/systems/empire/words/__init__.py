"""All that the system says, in English then French."""

from tabard.rules import Words
from tabard.systems.empire.words import checks, general, sessions

WORDS: Words = {**general.WORDS, **checks.WORDS, **sessions.WORDS}
