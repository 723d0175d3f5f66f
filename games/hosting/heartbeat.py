"""Calling the operator's monitor while all is well, so that it notices silence."""

import logging

import httpx2
from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from config.database import release_connection

from . import status
from .status import Part, State

logger = logging.getLogger(__name__)

EVERY_SECONDS = 60
TIMEOUT_SECONDS = 10
OUTCOME_KEY = "heartbeat-failure"
"""Holds why the last call failed, or "" if it was answered."""


def call_if_well() -> None:
    if not settings.HEARTBEAT_URL or not status.all_is_well():
        return
    release_connection()
    failure = _call()
    if failure and failure != cache.get(OUTCOME_KEY):
        logger.warning("TESSERA_HEARTBEAT_URL could not be called: %s", failure)
    cache.set(OUTCOME_KEY, failure, 5 * EVERY_SECONDS)


def _call() -> str:
    """Returns why it failed, if it did. That never quotes the address, which is secret."""
    try:
        response = httpx2.get(settings.HEARTBEAT_URL, timeout=TIMEOUT_SECONDS, follow_redirects=True)
    except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
        return type(error).__name__
    return "" if response.is_success else f"HTTP {response.status_code}"


def part(*, all_is_well: bool) -> Part:
    name, failure = _("Heartbeat"), cache.get(OUTCOME_KEY)
    if not all_is_well:
        return Part(name, State.WAITING, [_("Your monitor is not called while something needs fixing.")])
    if failure is None:
        return Part(name, State.WAITING, [_("Your monitor has not been called in the last five minutes.")])
    if failure:
        said = _("The last call to your monitor failed. Check TESSERA_HEARTBEAT_URL on the server.")
        return Part(name, State.WARNING, [said], failure)
    return Part(name, State.GOOD, [_("Your monitor answered the last call.")])
