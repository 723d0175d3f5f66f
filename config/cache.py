"""The cache's two backends: this process's memory, and Redis."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

REDIS_RETRY_SECONDS = 5
MAX_ENTRIES = 50_000
MAX_BYTES = 32 * 2**20
CLEAN_UP_SECONDS = 2


class MemoryCache(LocMemCache):
    """Bounded in bytes too. Django's own frees an expired value only if its key is used again."""

    _cache: dict[str, bytes]
    _expire_info: dict[str, float | None]
    _delete: Callable[[str], bool]
    cleaned_at = 0.0

    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(name, {**params, "OPTIONS": {"MAX_ENTRIES": MAX_ENTRIES}})

    def _set(self, key: str, value: bytes, timeout: Any) -> None:
        """Django calls this for every write, with the cache locked."""
        if abs(time.time() - MemoryCache.cleaned_at) >= CLEAN_UP_SECONDS:
            self._clean_up()
        super()._set(key, value, timeout)  # type: ignore[misc]

    def _clean_up(self) -> None:
        MemoryCache.cleaned_at = now = time.time()
        for key in [key for key, expiry in self._expire_info.items() if expiry and expiry <= now]:
            self._delete(key)
        size = sum(map(len, self._cache.values()))
        if size <= MAX_BYTES:
            return
        # The largest go first. They are rendered pages, and the small ones are rate limits and claims.
        by_size = sorted(self._cache, key=lambda key: len(self._cache[key]))
        while size > MAX_BYTES:
            largest = by_size.pop()
            size -= len(self._cache[largest])
            self._delete(largest)


def _with_fallback(name: str) -> Callable[..., Any]:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.down_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning(
                    "Redis is out of reach, so rate limits count per process: %s", type(error).__name__
                )
                SharedCache.down_until = time.monotonic() + REDIS_RETRY_SECONDS
        return getattr(self.local, name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    """Redis, falling back to this process's memory while it is down, so people can still log in and play."""

    down_until = 0.0
    local = MemoryCache("redis-fallback", {})

    def clear(self) -> None:
        """Only this site's keys. Django's own would empty a Redis that other sites may share."""
        self.local.clear()
        try:
            client = self._cache.get_client(write=True)  # type: ignore[attr-defined]
            keys = list(client.scan_iter(f"{self.key_prefix}:*", count=1000))
            if keys:
                client.delete(*keys)
        except RedisError as error:
            logger.warning("Redis is out of reach, so its cache was not cleared: %s", type(error).__name__)

    add = _with_fallback("add")
    get = _with_fallback("get")
    set = _with_fallback("set")
    touch = _with_fallback("touch")
    delete = _with_fallback("delete")
    has_key = _with_fallback("has_key")
    incr = _with_fallback("incr")
    get_many = _with_fallback("get_many")
    set_many = _with_fallback("set_many")
    delete_many = _with_fallback("delete_many")
