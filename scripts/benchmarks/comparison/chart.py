"""Draws the headline figures as a bar chart."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median

from matplotlib import rc_context
from matplotlib.figure import Figure

from scripts.benchmarks.comparison.ratios import DELIVERED, LATENCY, MOVE, FigureKey

_PANELS = (
    ("crowd", DELIVERED, "2,000 spectators: processor time for a delivered move, µs"),
    ("crowd", LATENCY, "2,000 spectators: from a player's move to another player, ms"),
    ("tables", MOVE, "200 tables, every move on disk: processor time for a command, µs"),
)
_OURS, _THEIRS = "#c98a1b", "#8b94a7"


def draw(rounds: Sequence[dict[FigureKey, float]], file: Path) -> None:
    keys = [
        [key for key in rounds[0] if (key[0], key[2]) == panel[:2] and "bare" not in key[1]]
        for panel in _PANELS
    ]
    figure = Figure(figsize=(7.5, 5), layout="constrained")
    axes = figure.subplots(len(_PANELS), height_ratios=[len(some) or 1 for some in keys])
    for plot, some, (*_, title) in zip(axes, keys, _PANELS, strict=True):
        values = [median(figures[key] for figures in rounds) for key in some]
        names = [server_name for _, server_name, _ in some]
        bars = plot.barh(names, values, color=[_OURS if n == "Tabard" else _THEIRS for n in names])
        plot.bar_label(bars, [format_number(value) for value in values], padding=4)
        plot.set_title(title, loc="left", fontsize=10)
        plot.invert_yaxis()
        plot.margins(x=0.1)
        plot.xaxis.set_visible(False)
        plot.spines[["top", "right", "bottom"]].set_visible(False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "tabard"}):
        figure.savefig(file, metadata={"Date": None})


def format_number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
