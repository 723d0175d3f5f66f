"""Gathers what the features do when a match or a group changes."""

from games.children import care
from games.groups import membership
from games.notifications import outbox
from games.ratings import ledger, rebuild
from games.services import subscriptions
from games.tournaments import match_changes as tournaments


def subscribe() -> None:
    subscriptions.WHEN_A_MATCH_ENDS = [ledger.match_ended, outbox.match_ended, tournaments.match_ended]
    subscriptions.WHEN_A_RESULT_CHANGES = [rebuild.result_changed, tournaments.result_changed]
    subscriptions.WHEN_A_FORFEIT_IS_UNDONE = [tournaments.forfeit_undone]
    membership.WHEN_SOMEONE_HAS_LEFT = [care.end_outsiders_cards]
