"""Running the arguments as one line, and turning whatever goes wrong into an exit code."""

import sys
from collections.abc import Sequence

from bstprep.cli.shell_lines import command_or_line
from bstprep.errors import complaint
from bstprep.views.terminal import OutputLost, Screen


def run(args: Sequence[str]) -> int:
    try:
        command_or_line(list(args) or ["--help"])
    except Exception as error:
        message, code = complaint(error)
        if not (isinstance(error, OutputLost) and error.reader_left):
            Screen(sys.stderr).say(message)
        return code
    return 0
