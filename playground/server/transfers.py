"""How large a piece of a file each tab may send at a time.

Streamlit holds about ten copies of a piece, so pieces shrink when a whole class sends its files at once.
"""

import threading
import time

BYTES_IN_ALL = 8_000_000
MIN_BYTES, MAX_BYTES = 100_000, 1_000_000
SENDING_SECONDS = 5  # a tab counts as sending for this long after it was asked

_asked: dict[str, float] = {}
_lock = threading.Lock()


def piece_bytes(session_id: str) -> int:
    now = time.monotonic()
    with _lock:
        _asked[session_id] = now
        for other in [other for other, asked in _asked.items() if now - asked > SENDING_SECONDS]:
            del _asked[other]
        return min(max(BYTES_IN_ALL // len(_asked), MIN_BYTES), MAX_BYTES)
