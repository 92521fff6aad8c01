"""Tests how a recap writes out rolls and cards."""

import pytest

from tabard.recaps.message_text import MessageFormatter
from tabard.systems import registry
from tabard.testing import GM
from tabard_protocol.cards import Card, CardLine, ChartView, Figure, SeriesView
from tests.support.worlds.in_memory import InMemoryWorld


def narrated(message, language="en"):
    lines = MessageFormatter(registry.find("generic"), language).lines(message)
    parts = [part for line in lines for part in (line.spans, *line.figures)]
    return ["".join(span.text for span in part) for part in parts]


def sent(text, faces=None):
    play = InMemoryWorld(faces=faces)
    play.do(GM, "chat.send", text=text)
    return play.log[-1].messages[0].body


@pytest.mark.parametrize(
    ("formula", "faces", "french"),
    [
        ("1d6/2", [5], "5 ÷ 2 = 2,5"),
        ("2d6cs>4", [5, 2], "5✓ 2 = 1 réussite"),
        ("1d6x", [6, 2], "6! 2 = 8"),
        ("40d6", [1] * 40, "40 dés = 40"),
    ],
)
def test_a_roll_shows_what_each_die_did(formula, faces, french):
    assert narrated(sent(f"/r {formula}", faces), "fr") == [f"{formula} → {french}"]


def test_a_figure_that_the_reader_may_not_know_is_a_question_mark():
    figures = [
        Figure(key="", label=label, value=value, signed=True, overridden=bool(value), roll=None)
        for label, value in [("Armour", None), ("Cover", -2)]
    ]
    line = CardLine(text="Hit", tone="good", apart=False, figures=figures)
    card = Card(title="Attack", lines=[line], chart=None, marks=())
    said = narrated(sent("hi").model_copy(update={"card": card}))
    assert said == ["Attack", "Hit", "Armour ?", "Cover −2 set by the GM"]


@pytest.mark.parametrize(
    ("points", "chart"), [((9, None), ["Life", "Players: 9 → ?"]), ((None, None), [])]
)
def test_a_line_of_nothing_but_question_marks_is_left_out(points, chart):
    figure = Figure(key="", label="Damage", value=None, signed=False, overridden=False, roll=None)
    line = CardLine(text="", tone="plain", apart=False, figures=[figure])
    series = [
        SeriesView(label="Players", colour="#ffffff", points=points),
        SeriesView(label="Opponents", colour="#000000", points=(None, None)),
    ]
    card = Card(title="End", lines=[line], chart=ChartView(title="Life", series=series), marks=())
    assert narrated(sent("hi").model_copy(update={"card": card})) == ["End", *chart]
