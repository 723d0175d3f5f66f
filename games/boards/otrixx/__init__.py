"""Otrixx's board. Its spots are the cells, by their names."""

from .aids import AIDS
from .art import pieces
from .drawing import highlight, layout, panel, picture, score, thumbnail
from .lessons import lessons, sample
from .taps import VERBS, effects, preview, why_not_tappable
