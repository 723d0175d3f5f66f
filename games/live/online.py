"""Who has a page of the site open. Sockets and polls report it, and the cache forgets it soon."""

import time
from collections.abc import Collection, Iterable
from itertools import islice

from django.core.cache import cache

KEPT_SECONDS = 75
"""Longer than two of the hub's checks of sessions, and than two polls of a hidden page."""
LIST_KEY = "online"
MAX_LISTED = 500


def report(user_ids: Iterable[int]) -> None:
    if ids := list(user_ids):
        cache.set_many({_key(pk): True for pk in ids}, KEPT_SECONDS)
        ends = _listed() | dict.fromkeys(ids, time.time() + KEPT_SECONDS)
        cache.set(LIST_KEY, dict(islice(ends.items(), MAX_LISTED)), KEPT_SECONDS)


def listed() -> list[int]:
    """For counting. If two processes write the list at once, it misses someone until their next report."""
    return list(_listed())


def _listed() -> dict[int, float]:
    now = time.time()
    return {pk: until for pk, until in cache.get(LIST_KEY, {}).items() if until > now}


def among(user_ids: Collection[int]) -> set[int]:
    found = cache.get_many([_key(pk) for pk in user_ids]) if user_ids else {}
    return {pk for pk in user_ids if _key(pk) in found}


def _key(user_id: int) -> str:
    return f"online:{user_id}"
