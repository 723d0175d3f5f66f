"""A public import path of release 1.0. The code is in `games.computer.turns`."""

from games.computer.turns import play_due, pool

__all__ = ["play_due", "pool"]
