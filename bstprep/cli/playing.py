"""Commands for keeping up with the table: `play` and `fix`."""

import gc
import sys
from random import Random
from typing import Annotated

from typer import Argument, Exit, Option

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.errors import Malformed
from bstprep.model.wording import counted


def fix(
    desk: Desk,
    words: Annotated[
        list[str], Argument(metavar="WHO WORD...", help="The roll as it should have been.")
    ],
    seed: o.Seed = None,
) -> None:
    """Enter someone's last roll again, and replay what followed.

    With no dice, the words change only what they name. One undo takes it all back.

    bstprep fix ash 5 knife
    """
    from bstprep.app.fixing import commit_fix, plan_fix

    desk.report(commit_fix(desk.game, plan_fix(desk.game, words, Random(seed))))


def play(
    desk: Desk,
    screen: Annotated[bool, Option("--screen", help="Serve the players' screen too.")] = False,
    lan: Annotated[bool, Option("--lan", help="Let phones and televisions reach it.")] = False,
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="The screen's port; 0 is any.")
    ] = None,
    seed: o.Seed = None,
) -> None:
    """Run the whole night from one screen, in a few keys a roll.

    With no terminal, it reads its lines from standard input.

    bstprep play
    bstprep play --screen
    """
    from bstprep.cli.hosting import HostedCommands
    from bstprep.play.evening import Evening

    if desk.in_play:
        raise Malformed("You are already in play.")
    # The script turns the collector off, which only suits a command that is over at once.
    gc.freeze()
    gc.enable()
    evening = Evening(desk.game, HostedCommands(), Random(seed))
    try:
        links = evening.serve(port, lan) if screen or lan or port is not None else []
        if desk.can_ask and sys.stdout.isatty():
            from bstprep.play.window import Window

            Window(evening, links).run()
        else:
            from bstprep.play.piped import play_piped

            show = (lambda blocks: None) if desk.as_json else desk.screen.show
            show(links)
            events, refused = play_piped(evening, show)
            desk.answer(lambda: {"events": events}, list)
            if refused:
                desk.warn(f"Refused {counted(refused, 'line')}. Any others are done and saved.")
                raise Exit(1)
    finally:
        evening.close()
