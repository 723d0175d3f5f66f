"""Avoids a slowness of Python 3.11 and 3.12: https://github.com/python/cpython/issues/142183

Python keeps its frames in blocks of 16 KB. Every call that crosses the end of a block gets the next one from
the system, and gives it back on returning. A template's loop at that depth takes ten times as long.
"""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def call_in_large_block(work: Callable[[], T]) -> T:
    return work()


# For a frame of just over 128 KB, Python takes a block of 256 KB. The rest of it holds the frames of `work`.
call_in_large_block.__code__ = call_in_large_block.__code__.replace(co_stacksize=2**14)
