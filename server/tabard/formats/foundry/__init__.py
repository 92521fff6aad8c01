"""A Foundry scene's JSON, versions 9 to 14, read by shape: version stamps are often missing."""

from tabard.formats.foundry.scenes import is_foundry, read_foundry

__all__ = ["is_foundry", "read_foundry"]
