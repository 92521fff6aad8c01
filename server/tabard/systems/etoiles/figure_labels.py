"""The labels of the numbers and dice in forms and cards, which never name a hidden token."""

from tabard.rules import Phrase, Subject, word


def shown_name(subject: Subject) -> Phrase:
    return word("someone") if subject.is_hidden else subject.mention


def label_for(figure: str, subject: Subject) -> Phrase:
    return word("figure.for", figure=word(f"figure.{figure}"), name=shown_name(subject))


def label_against(figure: str, subject: Subject, foe: Subject) -> Phrase:
    return word("figure.against", figure=label_for(figure, subject), foe=shown_name(foe))


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
