"""The seats that every test world has."""

from tabard.engine.seats import Seat

GM = Seat("seat-gm", "gm", "Morgane", "#e8b04b")
"""The GM's seat."""
CO_GM = Seat("seat-co", "gm", "Merlin", "#b79cff")
"""A second GM's seat."""
ANNE = Seat("seat-anne", "player", "Anne", "#5fb3f5")
"""A player's seat."""
ELOI = Seat("seat-eloi", "player", "Éloi Le Grand", "#6fd08c")
"""A second player's seat."""
SPECTATOR = Seat("seat-crowd", "spectator", "Crowd", "#a9b8d8")
"""A spectator's seat."""
SEATS = (GM, CO_GM, ANNE, ELOI, SPECTATOR)
"""All five seats."""
