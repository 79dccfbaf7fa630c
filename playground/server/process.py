"""Sets the server's process up for many visitors, and gives back the memory that they no longer use."""

import gc
import os
import sys
import threading
import time
from functools import cache

from threadpoolctl import threadpool_limits

from playground.server.allocator import return_freed_memory, use_one_heap

SWEEP_SECONDS = 60  # a sweep pauses all visitors for a few tenths of a second
UNUSED_SECONDS = 100

_visited = threading.Event()


@cache
def _set_up() -> None:
    # The matrices are small, and visitors' threads would only compete for the cores. Arrow's own pool of
    # memory would keep about 200 MB. The variables reach the libraries that are not loaded yet.
    threadpool_limits(1)
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", ARROW_DEFAULT_MEMORY_POOL="system")
    use_one_heap()
    # NumPy releases the interpreter often, and beside a long fit each return would otherwise wait 5 ms.
    sys.setswitchinterval(0.001)
    threading.Thread(target=_sweep_while_in_use, daemon=True).start()


def note_visit() -> None:
    """Every rerun calls this."""
    _set_up()
    _visited.set()


def sweep() -> None:
    # Imported late, since the first page is sent before NumPy loads.
    from playground.server import run_cache, table_cache

    run_cache.drop_oversized(UNUSED_SECONDS)
    table_cache.drop_unused_for(UNUSED_SECONDS)
    gc.collect()
    return_freed_memory()


def _sweep_while_in_use() -> None:
    while True:
        _visited.wait()
        last_visit = time.monotonic()
        while time.monotonic() - last_visit < 2 * UNUSED_SECONDS:
            time.sleep(SWEEP_SECONDS)
            if _visited.is_set():
                _visited.clear()
                last_visit = time.monotonic()
            sweep()
