"""The command that serves the players' screen from a shell."""

import json
import time
from typing import TYPE_CHECKING, Annotated

from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.cli.shell import Shell, shell_of
from bstprep.commands import menu
from bstprep.commands.declaring import command, ranged, switch

if TYPE_CHECKING:
    from bstprep.screen.server import Server

Port = Annotated[int | None, ranged(0, 65535, "The screen's port; 0 is any.")]
Lan = Annotated[bool, switch("Let phones on your home network in.")]
NewKeys = Annotated[bool, switch("Make new links, and end the old ones.", "--new-keys")]

_WIDEST = 120
# A QR code is drawn in light ink, whatever colours the terminal has.
_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def _announce(shell: Shell, server: "Server") -> None:
    if shell.as_json:
        links = [link._asdict() for link in server.links]
        print(json.dumps({"url": server.url, "links": links}), flush=True)
        return
    # Links and codes are printed as they are, for wrapping would break them.
    print(server.url, flush=True)
    terminal = shell.screen
    terminal.say("Open that on the television. For a stream, add ?transparent to it.\n")
    codes = server.code_lines(min(terminal.width, _WIDEST)) if terminal.glyphs else []
    for line in (*server.link_lines(), *codes):
        is_code = terminal.colour and line.startswith(("█", "▀"))
        print(_WHITE_ON_BLACK.format(line) if is_code else terminal.safe(line), flush=True)
    terminal.say(f"\n{server.directions}")
    terminal.say("Play from any other terminal. Ctrl-C stops the screen.", "dim")


def _keep_watch(shell: Shell, server: "Server") -> None:
    told = ""
    while True:
        time.sleep(1)
        if (trouble := server.trouble) != told:
            stuck = f"The screen keeps its last picture. {trouble}"
            shell.warn(stuck if trouble else "The screen is up to date again.")
            told = trouble


@command(
    "screen", "^screen new_keys=new_keys? lan=lan? codes=codes?", does="writes", menu=menu.PLAYERS
)
def screen(
    table: Table,
    port: Port = None,
    lan: Lan = False,
    new_keys: NewKeys = False,
    codes: Annotated[
        bool, switch("Put the phones' codes on the television; it implies --lan.")
    ] = False,
) -> Reply:
    """Show the players the fight, live, on a television and on their phones.

    bstprep screen
    bstprep screen --lan
    """
    from bstprep.play.serving import CODES_UP, PlayConsole, Serving

    table.load()
    if isinstance(table.console, PlayConsole):
        said = table.console.serving.serve(port, lan, new_keys, codes)
        return Reply(data=lambda: {"text": [block.text for block in said]}, blocks=lambda: said)
    shell = shell_of(table)
    server = Serving(table).start(port, lan or codes, new_keys)
    try:
        _announce(shell, server)
        if codes:
            server.show_codes()
            shell.warn(CODES_UP)
        _keep_watch(shell, server)
    except KeyboardInterrupt:
        pass
    finally:
        server.stop()

    return Reply(data=lambda: None, blocks=list)
