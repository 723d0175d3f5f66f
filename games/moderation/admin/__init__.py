"""The moderators' pages in Django's admin. They only read: every change goes through an `Action`."""

from . import audit, groups, matches, players, reports, tournaments
