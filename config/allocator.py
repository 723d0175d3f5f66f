"""Settings for glibc's malloc, whose defaults make a server with many threads grow for hours."""

import ctypes
import platform

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # From malloc.h.
LARGE_BLOCK_BYTES = 2**20


def configure() -> None:
    """Call it before any thread starts."""
    if platform.libc_ver()[0] != "glibc":
        return
    mallopt = ctypes.CDLL(None).mallopt
    # By default, threads have separate heaps, and cannot use what is free in another's.
    mallopt(M_ARENA_MAX, 1)
    # By default, once one large block has been freed, later ones are kept: 19 MiB for a password's hash.
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES)
    # Fixing that threshold also fixes this one, at so little that the heap would shrink after every reply.
    mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BLOCK_BYTES)
