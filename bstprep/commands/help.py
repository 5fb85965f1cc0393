"""The command that explains the others."""

from typing import Annotated

from typer import Context

from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import long_form, menu
from bstprep.commands.declaring import Words, argument, command


@command("help", "help show?", "^help > words=rest %sure", does="looks", menu=menu.FILES)
def show_help(
    table: Table, words: Annotated[Words, argument("[COMMAND]", "A command, or all.")] = None
) -> Reply:
    """Explain one command, or list them all.

    bstprep help all
    bstprep help clock add
    """
    known = menu.under()
    if not words or words[0].lower() in known:
        return table.run(long_form.parse([*(words or ()), "--help"]))
    formatter = Context(long_form.root()).make_formatter()
    sections = {title: [w for w in known if known[w].menu == title] for title in menu.SECTIONS}
    long_form.list_commands(formatter, sections)
    return long_form.say(table, formatter.getvalue().rstrip())
