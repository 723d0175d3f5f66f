"""A public import path of release 1.0. The code is in `games.computer.hints`."""

from games.computer.hints import pool, suggest

__all__ = ["pool", "suggest"]
