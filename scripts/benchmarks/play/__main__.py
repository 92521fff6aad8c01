"""Plays each work on each server in turn, round after round, and prints medians and ranges."""

import resource
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from scripts.benchmarks.play.chart import draw, written
from scripts.benchmarks.play.processes import LOAD_CORE, SERVER_CORE
from scripts.benchmarks.play.ratios import RATIOS, Key
from scripts.benchmarks.play.trials import Bench


def main(
    works: Annotated[list[str] | None, typer.Argument(help="By default, all.")] = None,
    rounds: Annotated[int, typer.Option(min=1)] = 3,
    seconds: Annotated[float, typer.Option(min=1, help="Of measured play in each trial.")] = 15,
    scale: Annotated[float, typer.Option(min=0.01, max=1, help="Of crowds and worlds.")] = 1,
    only: Annotated[list[str] | None, typer.Option(help="A server's name, as printed.")] = None,
    chart: Annotated[Path | None, typer.Option(help="An SVG file to draw.")] = None,
) -> None:
    """Compare Tabard with small servers on other libraries. See docs/performance.md."""
    if LOAD_CORE == SERVER_CORE:
        print("With one core, the clients' work disturbs the servers'.", file=sys.stderr)
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    measured: list[dict[Key, float]] = [{} for _ in range(rounds)]
    with TemporaryDirectory() as folder:
        known = Bench(Path(folder), seconds, scale).works()
        if unknown := set(works or ()) - known.keys():
            raise typer.BadParameter(f"{min(unknown)} is not one of {', '.join(known)}")
        trials = [(work, *pair) for work in works or known for pair in known[work].items()]
        for number, figures in enumerate(measured, 1):
            for work, who, trial in trials:
                if not only or who in only:
                    print(f"Round {number} of {rounds}: {work}, {who}", file=sys.stderr)
                    for name, value in trial().items():
                        print(f"    {name}: {written(value)}", file=sys.stderr)
                        figures[work, who, name] = value
    _report(measured)
    if chart:
        draw(measured, chart)


def _report(rounds: Sequence[dict[Key, float]]) -> None:
    print("Every client ended in the right state. Medians, with the range of the rounds:\n")
    for key in rounds[0]:
        print(f"{key[0]:9}{key[1]:23}{key[2]:36}{_spread([one[key] for one in rounds])}")
    print()
    for ratio in RATIOS:
        if values := [value for one in rounds if (value := ratio.among(one)) is not None]:
            verdict = ""
            if ratio.most is not None:
                met = "met" if median(values) <= ratio.most else "MISSED"
                verdict = f"at most {written(ratio.most)}: {met}"
            print(f"{ratio.title:68}{_spread(values):28}{verdict}".rstrip())


def _spread(values: Sequence[float]) -> str:
    return f"{written(median(values)):>7} ({written(min(values))} to {written(max(values))})"


if __name__ == "__main__":
    typer.run(main)
