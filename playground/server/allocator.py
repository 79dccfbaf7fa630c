"""Stops glibc from hoarding freed memory. On other systems these do nothing."""

import ctypes
import platform

_M_ARENA_MAX = -8
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def use_one_heap() -> None:
    """Each rerun is a new thread, and up to eight a core would each keep a heap of their own."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def return_freed_memory() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
