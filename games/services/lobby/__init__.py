"""Finding a match: everything between opening a table and its start.

Pages, the API and the computer all come through here, so every check is made here. Each function raises
`Refusal` and then changes nothing. Locks are taken on the user first, then on the match.
"""

from .cleanup import expire_stale, withdraw_all
from .opening import challenge, open_table
from .practice import open_for_members
from .quick import merge_waiting, quick_play
from .rematches import offered_rematch, rematch
from .tables import add_bot, cancel, join, keep_open, leave
