"""The moderators' pages in Django's admin. They only read: every change is an action, through a service."""

from . import audit, matches, players, reports

__all__ = ["audit", "matches", "players", "reports"]
