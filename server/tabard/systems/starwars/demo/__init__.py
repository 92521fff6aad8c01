"""The demo world: an ambush in high orbit."""

from tabard.rules import Demo
from tabard.systems.starwars.demo.recording import RECORDING
from tabard.systems.starwars.demo.setup import build

DOGFIGHT = Demo("dogfight", "ship", "tabard.systems.starwars", build, RECORDING)
