"""The features' functions that services call. `games/subscribers.py` fills these lists at start-up.

They are called in order, in the transaction that makes the change, and with the match locked.
"""

from collections.abc import Callable

from games.models import Match

WHEN_A_MATCH_ENDS: list[Callable[[Match], None]] = []
"""Also for a table that closes before its start. The match is saved afterwards."""
WHEN_A_RESULT_CHANGES: list[Callable[[Match], None]] = []
"""A match that had ended is voided, restored or given other places. It is already saved."""
WHEN_A_FORFEIT_IS_UNDONE: list[Callable[[Match, str], None]] = []
"""Gets the new match, about to start, and the colour that is back, if any. It may raise a `Refusal`."""
