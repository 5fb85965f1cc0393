"""A word on standard error while a long job runs."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

FIRST_WORD_SECONDS = 2.0
_THEN_EVERY = 5.0


@contextmanager
def still(doing: str, say: Callable[[str], None]) -> Iterator[None]:
    began = time.monotonic()
    done = threading.Event()

    def report() -> None:
        done.wait(FIRST_WORD_SECONDS)
        while not done.is_set():
            say(f"Still {doing} ({time.monotonic() - began:.0f} s)...")
            done.wait(_THEN_EVERY)

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield
    finally:
        done.set()
        reporter.join()
