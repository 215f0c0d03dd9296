"""The processor time that visitors who are not logged in may use, all of them together."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rest_framework.exceptions import Throttled


class Allowance:
    """A bucket that holds `burst` seconds and refills with a `share` of one core. Each process has its own."""

    def __init__(self, burst: float, share: float) -> None:
        self._burst, self._share = burst, share
        self._left, self._since = burst, time.monotonic()
        self._lock = threading.Lock()

    def _spend(self, seconds: float) -> float:
        with self._lock:
            now = time.monotonic()
            self._left = min(self._left + (now - self._since) * self._share, self._burst) - seconds
            self._since = now
            return self._left

    @contextmanager
    def charged(self) -> Iterator[None]:
        if self._spend(0) <= 0:
            raise Throttled(detail="Visitors have drawn a lot just now. Try again in a minute, or log in.")
        start = time.thread_time()
        try:
            yield
        finally:
            self._spend(time.thread_time() - start)


VISITORS = Allowance(burst=20, share=0.2)
