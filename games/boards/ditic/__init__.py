"""DiTiC's board. Its spots are places, as `t:1,0`, and points, as `p:1,1`."""

from .aids import AIDS
from .art import pieces
from .drawing import highlight, layout, panel, picture, score, thumbnail
from .lessons import lessons, sample
from .taps import VERBS, effects, preview, why_not_tappable
