"""Showing a file in whatever program this computer opens it with."""

import os
import sys
from pathlib import Path
from subprocess import DEVNULL, Popen, TimeoutExpired

from bstprep.app.table import Table

# A launcher that has not failed by now is the viewer itself, and stays open.
_LAUNCH_SECONDS = 1


def show_file(table: Table, path: Path) -> None:
    line = ["open" if sys.platform == "darwin" else "xdg-open", str(path.resolve())]
    try:
        if sys.platform == "win32":
            os.startfile(path.resolve())
            return
        run = Popen(line, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
        has_failed = run.wait(_LAUNCH_SECONDS) != 0
    except (TimeoutExpired, OSError) as error:
        has_failed = isinstance(error, OSError)
    if has_failed:
        table.warn(f"Nothing here could open {path}. Open it yourself.")
