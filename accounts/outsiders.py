"""Whom a private site keeps out. Pages, polls, sockets and the API ask here."""

from django.contrib.auth.models import AnonymousUser

from config.models import SiteSettings

from .models import User


def is_shut_out(viewer: User | AnonymousUser) -> bool:
    """A guest is too, as anyone could have become one. For an account, no setting is read."""
    has_account = isinstance(viewer, User) and viewer.has_account
    return not has_account and SiteSettings.cached().private
