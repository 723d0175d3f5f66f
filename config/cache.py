import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5


def _or_local(name: str) -> Callable[..., Any]:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.down_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning(
                    "Redis is out of reach, so rate limits count per process: %s", type(error).__name__
                )
                SharedCache.down_until = time.monotonic() + RETRY_SECONDS
        return getattr(self.local, name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    """Redis, with this process's memory standing in while it is down: people can still log in and play."""

    down_until = 0.0
    local = LocMemCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 50_000}})

    add = _or_local("add")
    get = _or_local("get")
    set = _or_local("set")
    touch = _or_local("touch")
    delete = _or_local("delete")
    has_key = _or_local("has_key")
    incr = _or_local("incr")
    get_many = _or_local("get_many")
    set_many = _or_local("set_many")
    delete_many = _or_local("delete_many")
