"""Game nights and notes."""

from datetime import datetime
from itertools import takewhile
from typing import Annotated

from bstprep.app.asking import Question
from bstprep.app.recording import Move
from bstprep.app.reply import Reply
from bstprep.app.story import moments
from bstprep.app.table import Table
from bstprep.app.typed import is_yes, label, prose
from bstprep.commands import menu
from bstprep.commands.declaring import Words, argument, command, flag
from bstprep.commands.experience import ask_for_awards, read_award
from bstprep.errors import Malformed
from bstprep.model.campaign import Campaign
from bstprep.rules import house, nights
from bstprep.rules.corrections import Setting
from bstprep.rules.fights.pace import NightsPace, pace_of
from bstprep.views.terminal import Para


@command("session start", "start~ session title=text?")
def start(
    table: Table, title: Annotated[Words, argument("[TITLE]", "For the recap.")] = None
) -> Reply:
    """Begin a game night.

    bstprep session start "The eel shop job"
    """
    return table.play(nights.start_session, label(" ".join(title or ())))


def _tonights_pace(table: Table, campaign: Campaign) -> NightsPace | None:
    session = campaign.session
    if not session.open:
        return None
    tonight = list(takewhile(lambda moment: moment.night == session.number, moments(table.game)))
    return pace_of((datetime.fromisoformat(each.time), each.events) for each in reversed(tonight))


def _wants_to_keep(table: Table, pace: NightsPace, assumed: int) -> bool:
    prompt = (
        f"A roll took about {pace.seconds} seconds tonight, and forecasts assume {assumed}. "
        f"Use {pace.seconds} from now on? (yes or no; Enter for yes)"
    )
    return table.ask(Question(prompt, is_yes, ["yes", "no"]))


@command("session end", "end session")
def end(
    table: Table,
    xp: Annotated[Words, flag("WHO=N[:TRACK]", 'XP for the night. Repeat, or write "all".')] = None,
) -> Reply:
    """End the game night. At a terminal, a table that keeps XP is asked what everyone earned.

    After 20 rolls in fights it says how long a roll took, and offers to use that in forecasts.

    bstprep session end
    """
    awards = [award for each in xp or () for award in read_award(each)]
    if not awards and table.console.follows_up:
        awards = ask_for_awards(table)
    campaign = table.load()
    pace = _tonights_pace(table, campaign)
    ending = Move.of(nights.end_session, awards, pace)
    assumed = campaign.rules.seconds_per_roll
    if not pace or pace.seconds == assumed:
        return table.play_all([ending])
    if table.console.follows_up and _wants_to_keep(table, pace, assumed):
        keeping = Move.of(house.set_rules, [Setting("seconds_per_roll", str(pace.seconds))])
        return table.play_all([ending, keeping])
    offer = (
        f"Forecasts assume {assumed} seconds a roll. To use your own pace: "
        f"bstprep rules set seconds_per_roll={pace.seconds}"
    )
    return table.play_all([ending]).followed_by(Para(offer))


@command("quit", "quit", does="writes")
def leave(table: Table) -> Reply:
    """Leave. Everything is saved already."""
    return Reply(blocks=list)


@command("save", "save everyone? campaign? session? @!drawn_fight @!drawn_score", does="looks")
def save(table: Table) -> Reply:
    """Nothing needs saving."""
    return Reply(blocks=lambda: [Para("Everything is saved as you go.")])


@command("note", "^note text=rest", "^new > note text=rest", menu=menu.BETWEEN)
def note(table: Table, text: Annotated[list[str], argument("TEXT", "What happened.")]) -> Reply:
    """Write a line in the log, and in the GM's recap.

    `bstprep recap` shows it. The players' handout, `print recap`, does not.

    bstprep note "Delvin pocketed the Knife's ring"
    """
    if not (written := prose(" ".join(text))):
        raise Malformed("The note is blank. Write something after the command.")
    return table.play(nights.write_note, written)
