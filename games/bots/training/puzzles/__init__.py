"""Mines puzzles from self-play. docs/developers/puzzles.md describes the methods."""

from typing import Final

MINED: Final = ("otrixx", "ditic")
"""The games that have a module here, which exports their `MINING`."""
