"""glibc's allocator holds on to freed arrays, which in a large run are a fifth of the memory."""

import ctypes
import os
import sys

M_ARENA_MAX = -8


def share_heaps() -> None:
    """Else each thread that ever ran keeps a heap of its own. This is for our own process only."""
    _call("mallopt", M_ARENA_MAX, max(1, (os.cpu_count() or 1) // 2))


def release_memory() -> None:
    _call("malloc_trim", 0)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
