"""Working through due rows so that a bad one delays no other."""

import logging
from collections.abc import Callable, Iterable

from django.core.cache import cache
from django.db import OperationalError

logger = logging.getLogger(__name__)

REST_SECONDS = 60


def each(ids: Iterable[int], handle: Callable[[int], object]) -> None:
    """Call `handle` on every id. One that fails is logged, and left alone for a minute."""
    for pk in list(ids):
        name = f"{handle.__module__}.{handle.__qualname__}:{pk}"
        if cache.get(f"failing:{name}"):
            continue
        try:
            handle(pk)
        except OperationalError:
            raise  # The database is at fault, not this row.
        except Exception:
            logger.exception("%s failed", name)
            cache.set(f"failing:{name}", True, REST_SECONDS)
