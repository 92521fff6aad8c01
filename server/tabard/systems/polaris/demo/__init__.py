"""The demo world: a break-in at Thetis Station."""

from tabard.rules import Demo
from tabard.systems.polaris.demo.setup import build

STATION = Demo("station", "chip", "tabard.systems.polaris", build)
