"""The labels of the numbers and dice in forms and cards, which never name a hidden token."""

from tabard.rules import Phrase, Subject, word


def _shown_name(who: Subject | str | Phrase) -> str | Phrase:
    if not isinstance(who, Subject):
        return who
    return word("someone") if who.is_hidden else who.mention


def label_for(figure: str, who: Subject | str | Phrase) -> Phrase:
    return word("figure.for", figure=word(f"figure.{figure}"), name=_shown_name(who))


def label_against(figure: str, subject: Subject, foe: Subject) -> Phrase:
    return word("figure.against", figure=label_for(figure, subject), foe=_shown_name(foe))


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
