"""What a line would do, worked out by the same rules that Enter will play."""

from contextlib import suppress

from bstprep.app.aiming import aimed
from bstprep.app.dry_run import Unforeseeable, rehearse, words_of
from bstprep.app.fixing import plan_fix
from bstprep.app.game import Snapshot
from bstprep.app.stakes import Preview, roll_preview
from bstprep.app.table import Call
from bstprep.commands import rolls
from bstprep.errors import UserError
from bstprep.lines.command_reader import CommandReader
from bstprep.lines.reader import Own, read_line
from bstprep.model.campaign import Campaign
from bstprep.model.wording import counted
from bstprep.rules.dice import Dice
from bstprep.rules.fights.attempt import Attempt
from bstprep.views.phrases import joined

_OWN_WORDS = {
    "quit": "Leaves. Everything is saved already.",
    "help": "Shows the help.",
    "screen": "Serves the players' screen, and shows its links.",
}


def _fix_preview(reader: CommandReader, words: list[str]) -> Preview:
    fix = plan_fix(reader.table.game, words, reader.luck)
    preview = roll_preview(fix.before, fix.attempt)
    later = len(fix.replay["replaces"]) - 1
    then = f", then replays {counted(later, 'command')}" if later else ""
    events = fix.events if preview.events else None
    reading = f"Fix: {preview.reading}{then}"
    warning = joined([*fix.warnings, preview.warning])
    return preview._replace(reading=reading, warning=warning, events=events)


def _stakes_of(reader: CommandReader, campaign: Campaign, show: Call) -> Preview | None:
    """A name alone is the start of a roll as often as it asks for a sheet."""
    assert campaign.fight
    if show.named.get("name") not in campaign.fight.crew:
        return None
    attempt = aimed(reader.table.game, campaign, Attempt(show.named["name"], Dice()))
    with suppress(UserError):
        stakes = roll_preview(campaign, attempt)
        return stakes._replace(refusal="", advice=f"{stakes.refusal} Enter shows the sheet.")
    return None


def _command_preview(reader: CommandReader, call: Call) -> Preview:
    campaign = reader.campaign
    if not campaign:
        return Preview(call.said)
    if call.name == "show" and campaign.fight and (stakes := _stakes_of(reader, campaign, call)):
        return stakes
    try:
        reply = rehearse(reader.table, call, Snapshot(campaign, ""))
    except Unforeseeable as why:
        return Preview(call.said, advice=str(why))
    except UserError as refusal:
        return Preview(call.said, refusal=str(refusal))
    return Preview(
        words_of(reply) or call.said, warning=joined(reply.warnings), events=reply.events
    )


def _preview(reader: CommandReader, line: str) -> Preview:
    reading = read_line(reader, line)
    if reading is None:
        return Preview()
    if isinstance(reading, Own):
        return Preview(_OWN_WORDS[reading.word])
    if reading.function is rolls.roll_stated and reader.campaign:
        return roll_preview(reader.campaign, reading.named["attempt"])
    if reading.name == "fix":
        return _fix_preview(reader, reading.named["words"])
    return _command_preview(reader, reading)


def preview(reader: CommandReader, line: str) -> Preview:
    try:
        return _preview(reader, line)
    except Exception as error:
        # Not even a bug may close the window in the middle of a line.
        return Preview(refusal=reader.commands.complaint(error))
