"""The comparisons that are made of one round's figures, and the targets of some."""

from typing import NamedTuple

Key = tuple[str, str, str]
"""A work, who did it, and a figure."""
DELIVERED, MOVE, LATENCY = "CPU a delivered move, µs", "CPU a move, µs", "latency, ms"


class Ratio(NamedTuple):
    title: str
    of: Key
    to: Key | None = None
    """None leaves the figure as it is."""
    most: float | None = None

    def among(self, figures: dict[Key, float]) -> float | None:
        if self.of not in figures or (self.to and self.to not in figures):
            return None
        return figures[self.of] / (figures[self.to] if self.to else 1)


def _against(work: str, who: str, figure: str, most: float | None = None) -> Ratio:
    title = f"{work}: {figure.split(',')[0]}, to {who}"
    return Ratio(title, (work, "Tabard", figure), (work, who, figure), most)


def _own(work: str, figure: str, most: float) -> Ratio:
    return Ratio(f"{work}: {figure}", (work, "Tabard", figure), None, most)


def _stormy(figure: str) -> Ratio:
    title, before = f"storm: {figure.split(',')[0]}, to before", "latency before, ms"
    return Ratio(title, ("storm", "Tabard", figure), ("storm", "Tabard", before), 2)


def _sized(work: str) -> Ratio:
    title = f"{work}: CPU a move among 5,000 records, to 50"
    return Ratio(title, (work, "5,000", MOVE), (work, "50", MOVE), 1.5)


_WATCHED = ("crowd", "Tabard", LATENCY)
RATIOS = (
    _against("crowd", "Socket.IO", DELIVERED, 1 / 5),
    _against("crowd", "Colyseus", DELIVERED, 2 / 3),
    _own("crowd", "spectators' lag, ms", 150),
    _against("crowd", "Colyseus", LATENCY, 1 / 8),
    Ratio("crowd: latency, to ours with no spectator", _WATCHED, ("alone", "Tabard", LATENCY), 2),
    _against("tables", "python-socketio", MOVE, 1 / 2),
    _against("seats", "python-socketio", MOVE, 1 / 2),
    _sized("world"),
    _sized("sighted"),
    _own("stadium", "KB a spectator", 40),
    _own("stadium", "who fell out of step", 0),
    _stormy("latency as they join, ms"),
    _stormy("latency as some do not read, ms"),
    _against("crowd", "Colyseus at our tick", DELIVERED),
    _against("crowd", "bare loop", DELIVERED),
    _against("crowd", "bare loop at our tick", DELIVERED),
    _against("tables", "the same, uncompressed", MOVE),
    _against("alone", "Socket.IO", MOVE),
    _against("alone", "Socket.IO", LATENCY),
    Ratio("nodes: CPU, to SQLite", ("nodes", "Tabard", MOVE), ("crowd", "Tabard", MOVE)),
    Ratio("nodes: latency, to SQLite", ("nodes", "Tabard", LATENCY), _WATCHED),
)
