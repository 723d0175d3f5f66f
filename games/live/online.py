"""Who has a page of the site open. Sockets and polls report it, and the cache forgets it soon."""

from collections.abc import Collection, Iterable

from django.core.cache import cache

KEPT_SECONDS = 75
"""Longer than two of the hub's checks of sessions, and than two polls of a hidden page."""


def report(user_ids: Iterable[int]) -> None:
    if keys := {_key(pk): True for pk in user_ids}:
        cache.set_many(keys, KEPT_SECONDS)


def among(user_ids: Collection[int]) -> set[int]:
    found = cache.get_many([_key(pk) for pk in user_ids]) if user_ids else {}
    return {pk for pk in user_ids if _key(pk) in found}


def _key(user_id: int) -> str:
    return f"online:{user_id}"
