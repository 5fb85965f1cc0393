"""`bstprep play` on a real pseudo-terminal, so that drawing the screen counts too."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.timing import ROLL, Amount, Target, command, timed
from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.lines.words import LONGEST_LINE
from bstprep.play.line_runner import LineRunner

# The screen has settled once nothing has been drawn for this many seconds.
_QUIET = 0.3
# Lines that are sure, and lines that get offers: a slip, a story and two readings.
_SURE = ("delvin stress 2", "tactics +2", "heat +2", "add faction Wardens tier 3")
_UNSURE = ("delvin resits 6", "ash trips on the stairs and takes level 1 harm", "engagement 6")
_LONGEST = ("ash rolls 5 and the knife takes 2, " * LONGEST_LINE)[:LONGEST_LINE]


class _Window:
    def __init__(self, campaign: str) -> None:
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        start = time.perf_counter()
        self.child = subprocess.Popen(
            [sys.executable, "-m", "bstprep", "play", "-c", campaign],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=os.environ | {"TERM": "xterm"},
        )
        os.close(slave)
        drawn = b""
        while b"To act" not in drawn:
            drawn += os.read(self.master, 65536)
        self.opened_in = time.perf_counter() - start

    def press(self, keys: str, quiet: float = _QUIET) -> float:
        """The time until the last of what these keys cause is drawn."""
        start = time.perf_counter()
        os.write(self.master, keys.encode())
        os.read(self.master, 65536)
        last = time.perf_counter()
        while select.select([self.master], [], [], quiet)[0]:
            os.read(self.master, 65536)
            last = time.perf_counter()
        return last - start

    def roll(self) -> float:
        self.press("ash 64")
        taken = self.press("\r")
        self.press("undo\r")
        return taken

    def slowest_preview(self, lines: Sequence[str]) -> float:
        """From the last key of a line until its preview is drawn."""
        # The other side of the ratio has just changed the file, and that is drawn too.
        self.press(" ", quiet=2 * _QUIET)
        taken = []
        for line in lines:
            # Ctrl-U clears the line before.
            self.press(f"\x15{line[:-1]}", quiet=_QUIET / 2)
            taken.append(self.press(line[-1], quiet=_QUIET / 2))
        return max(taken)

    def memory(self) -> float:
        status = Path(f"/proc/{self.child.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) / 1000

    def close(self) -> None:
        self.child.kill()
        self.child.wait()
        os.close(self.master)


def _first_screen() -> float:
    with closing(_Window("demo")) as window:
        return window.opened_in


def _memory_after(lines: int, prints: int) -> float:
    """In megabytes."""
    with closing(_Window("demo")) as window:
        for _ in range(prints):
            for _ in range(lines // prints // 2):
                window.press("ash 64\r", quiet=0.01)
                window.press("undo\r", quiet=0.01)
            window.press("print cards\r", quiet=3)
        return window.memory()


def targets() -> Iterator[Target]:
    for campaign, bound in (("demo", "0.1"), ("huge", "0.25")):
        whole = command(ROLL, campaign)
        with closing(_Window(campaign)) as window:
            yield f"a line in `play` / `roll`, {campaign}", f"at most {bound}", window.roll, whole
    for campaign, bound in (("demo", "0.05"), ("huge", "0.1")):
        whole = command(ROLL, campaign)
        with closing(_Window(campaign)) as window:
            for kind, lines in (("four sure", _SURE), ("three unsure", _UNSURE)):
                name = f"the slowest preview of {kind} lines / `roll`, {campaign}"
                yield name, f"at most {bound}", partial(window.slowest_preview, lines), whole
    runner = LineRunner(Table(Game("demo")), Random(1))
    longest = timed(lambda: runner.preview(_LONGEST))
    yield "reading a line at the length limit / `roll`", "at most 1", longest, command(ROLL)
    yield "first screen of `play` / `show`", "at most 2", _first_screen, command("show")


def amounts() -> Iterator[Amount]:
    late = partial(_memory_after, 2000, 20)
    early = partial(_memory_after, 200, 1)
    yield "memory, 2,000 lines and 20 prints / 200 and 1", "at most 1.5", late, early
