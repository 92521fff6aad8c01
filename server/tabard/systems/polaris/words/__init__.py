"""The system's phrases, in English then French."""

from tabard.rules import Words
from tabard.systems.polaris.words import combat, computers, contests, creatures, general, sheets

WORDS: Words = {
    key: said
    for part in (general, sheets, contests, combat, computers, creatures)
    for key, said in part.WORDS.items()
}
