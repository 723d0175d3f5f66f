import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

REDIS_RETRY_SECONDS = 5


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
    local = LocMemCache("redis-fallback", {"OPTIONS": {"MAX_ENTRIES": 50_000}})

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
