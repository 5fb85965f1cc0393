"""Running the arguments as one line, and turning whatever goes wrong into an exit code."""

import sys
from collections.abc import Sequence

from bstprep.cli.shell import Shell
from bstprep.errors import complaint
from bstprep.lines.entering import enter
from bstprep.lines.in_full import typed_as
from bstprep.lines.words import from_arguments
from bstprep.views.terminal import OutputLost, Screen


def run(args: Sequence[str]) -> int:
    try:
        typed = typed_as(from_arguments(args))
        shell = Shell(typed.campaign, typed.as_json, typed.has_flags)
        enter(shell.table, typed, shell.run)
    except Exception as error:
        message, code = complaint(error)
        if not (isinstance(error, OutputLost) and error.reader_left):
            Screen(sys.stderr).say(message)
        return code
    return 0
