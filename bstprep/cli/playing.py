"""The command that opens `play`."""

import gc
import os
import sys
from random import Random
from typing import Annotated

from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.cli.screen import Lan, NewKeys, Port
from bstprep.cli.shell import shell_of
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import command, switch
from bstprep.errors import Refused
from bstprep.model.wording import counted

# Git Bash sets MSYSTEM, and its window may reach a program as a pipe that nobody writes to.
_NO_CONSOLE = (
    "There is no console to draw on, so play reads plain lines until you type quit. For the "
    "full screen, run it in Windows Terminal or PowerShell, or in Git Bash as: winpty bstprep play"
)


@command("play", does="writes", menu=menu.EVERY_NIGHT)
def play(
    table: Table,
    screen: Annotated[bool, switch("Serve the players' screen too.")] = False,
    lan: Lan = False,
    port: Port = None,
    new_keys: NewKeys = False,
    seed: o.Seed = None,
) -> Reply:
    """Run the whole night from one screen, in a few keys a roll.

    With no terminal, it reads its lines from standard input.

    bstprep play
    bstprep play --screen
    """
    from bstprep.play.line_runner import LineRunner

    shell = shell_of(table)
    runner = LineRunner(table, Random(seed))
    serving = runner.serving
    try:
        is_served = screen or lan or new_keys or port is not None
        links = serving.serve(port, lan, new_keys, codes=False) if is_served else []
        if table.console.can_ask and sys.stdout.isatty():
            from bstprep.play.window import Window

            # Otherwise a key now and then waits for a long search for garbage.
            gc.freeze()
            gc.set_threshold(3000)
            Window(runner, links).run()
            return Reply(data=lambda: None, blocks=list)
        from bstprep.play.piped import play_piped

        if "MSYSTEM" in os.environ:
            shell.warn(_NO_CONSOLE)
        show = (lambda blocks: None) if shell.as_json else shell.screen.show
        show(links)
        events, refused = play_piped(runner, show)
        refusal = Refused(f"Refused {counted(refused, 'line')}. Any others are done and saved.")
        shell.show(Reply(events, blocks=list))
        return Reply(data=lambda: None, blocks=list, refusal=refusal if refused else None)
    finally:
        for notice in serving.close():
            shell.warn(notice)
