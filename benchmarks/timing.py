"""Timing a piece of work or a whole command."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

Job = Callable[[], float]
# A name, the bound on its ratio, and the two sides of that ratio.
Target = tuple[str, str, Job, Job]
# The same for two quantities that are measured once, and are not times.
Amount = Target
ROLL = "roll Ash --rolled 6,4"


def timed(work: Callable[[], object], times: int = 1) -> Job:
    def job() -> float:
        start = time.perf_counter()
        for _ in range(times):
            work()
        return (time.perf_counter() - start) / times

    return job


def python(*args: str) -> Job:
    return timed(lambda: subprocess.run([sys.executable, *args], check=True, capture_output=True))


def command(line: str, campaign: str = "demo") -> Job:
    """A command on the campaign as it is now. The file is put back before each run."""
    path = Path(f"campaigns/{campaign}.toml")
    start = path.read_bytes() if path.exists() else None
    run = python("-m", "bstprep", *line.split(), "-c", campaign)

    def job() -> float:
        if start is not None:
            path.write_bytes(start)
        return run()

    return job
