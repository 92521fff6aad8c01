"""The demo world: the battle of the Fords of Filmur."""

from tabard.rules import Demo
from tabard.systems.etoiles.demo.recording import RECORDING
from tabard.systems.etoiles.demo.setup import build

DEMO = Demo("battle", "flag", "tabard.systems.etoiles", build, RECORDING)
