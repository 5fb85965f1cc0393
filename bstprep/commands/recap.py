"""The GM's recap before play."""

from datetime import datetime, timedelta
from itertools import islice

from bstprep.app.reply import Reply
from bstprep.app.story import moments
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands.declaring import command
from bstprep.views.recap_gm import briefing, briefing_view, is_play

_BREAK = timedelta(days=1)
_MOST_SINCE_PLAY = 200


@command("recap", "recap show?", does="looks", menu=menu.EVERY_NIGHT)
def recap(table: Table) -> Reply:
    """What you need to remember before play, on one screen. It is for your eyes only.

    bstprep recap
    """
    told = briefing(table.load(), moments(table.game))
    return Reply(data=lambda: told, blocks=lambda: briefing_view(told))


def is_after_a_break(table: Table) -> bool:
    """Whether the table last played a day or more ago. Preparing since then does not count."""
    latest = list(islice(moments(table.game), _MOST_SINCE_PLAY))
    if not (last := next(filter(is_play, latest), latest[0] if latest else None)):
        return False
    try:
        then = datetime.fromisoformat(last.time).astimezone()
    except ValueError:
        return False
    return datetime.now().astimezone() - then >= _BREAK
