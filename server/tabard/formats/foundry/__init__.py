"""Reads a Foundry scene's JSON, versions 9 to 14.

It goes by shape, since version stamps are often missing.
"""

from tabard.formats.foundry.scenes import is_foundry, read_foundry

__all__ = ["is_foundry", "read_foundry"]
