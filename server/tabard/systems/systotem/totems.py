"""The eight totems (esprits-totems), which are a character's characteristics."""

from typing import Literal, get_args

from tabard.rules import Form, Phrase, forms, word

Totem = Literal["eagle", "wolf", "tortoise", "raven", "bear", "spider", "coyote", "owl"]
TOTEMS: tuple[Totem, ...] = get_args(Totem)

MAX_HUMAN_RANK = 3
"""The highest totem or skill of a human."""
MAX_RANK = 10


def totem_name(totem: Totem) -> Phrase:
    return word(f"totem.{totem}")


class Keywords(Form):
    """The two words (mots-clés) that say what each totem is rolled for."""

    eagle_keywords: str = forms.line()
    wolf_keywords: str = forms.line()
    tortoise_keywords: str = forms.line()
    raven_keywords: str = forms.line()
    bear_keywords: str = forms.line()
    spider_keywords: str = forms.line()
    coyote_keywords: str = forms.line()
    owl_keywords: str = forms.line()
