"""bstprep on a real pseudo-terminal, with the screen read back as a person would see it."""

import os
import select
import signal
import struct
import time

import pyte
import pytest

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals of this kind")
fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")

PATIENCE = 60
F1, F2, F3, F4 = (f"\x1bO{letter}" for letter in "PQRS")
UP, PAGE_UP, ESCAPE = "\x1b[A", "\x1b[5~", "\x1b"


class Terminal:
    """`seen` is all that has been written, and `text` what is on the screen now."""

    def __init__(self, gm, line, size=(24, 80), **env):
        self.master, slave = pty.openpty()
        self.screen = pyte.Screen(size[1], size[0])
        self.stream = pyte.ByteStream(self.screen)
        self._set_size(*size)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), slave)
        self.child = gm.spawn(line, env={"TERM": "xterm"} | env, start_new_session=True, **streams)
        os.close(slave)
        self.raw, self.mark = b"", 0

    def _set_size(self, rows, columns):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def resize(self, rows, columns):
        self._set_size(rows, columns)
        self.screen.resize(rows, columns)
        self.child.send_signal(signal.SIGWINCH)

    @property
    def seen(self):
        return self.raw.decode(errors="replace")

    @property
    def rows(self):
        cells = (self.screen.buffer[row] for row in range(self.screen.lines))
        return ["".join(row[n].data for n in range(self.screen.columns)).rstrip() for row in cells]

    @property
    def text(self):
        return "\n".join(self.rows)

    def _read(self, patience=PATIENCE):
        if not select.select([self.master], [], [], patience)[0]:
            return None
        try:
            chunk = os.read(self.master, 65536)
        except OSError:
            return b""
        self.raw += chunk
        self.stream.feed(chunk)
        return chunk

    def until(self, is_so):
        deadline = time.monotonic() + PATIENCE
        while not is_so():
            assert self._read(0.1) != b"" and time.monotonic() < deadline, self.text
        while self._read(0.02):
            pass

    def shows(self, *wanted):
        """Waits for these, wherever the lines happen to wrap."""
        self.until(lambda: all(each in " ".join(self.text.split()) for each in wanted))

    def type(self, keys):
        os.write(self.master, keys.encode())

    def answer(self, prompt, typed):
        """For a plain prompt, outside `play`."""
        self.until(lambda: prompt in self.seen[self.mark :] and self.seen.endswith(": "))
        self.mark = len(self.seen)
        self.type(typed if typed == "\x04" else f"{typed}\n")

    def finish(self):
        while chunk := self._read():
            pass
        assert chunk is not None, self.text
        os.close(self.master)
        return self.child.wait()
