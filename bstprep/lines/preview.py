"""What a line would do, worked out by the same readings and rules that Enter will use."""

from contextlib import suppress
from functools import partial

from bstprep.app.dry_run import Unforeseeable, rehearse, words_of
from bstprep.app.fixing import plan_fix
from bstprep.app.game import Snapshot
from bstprep.app.stakes import Preview, roll_preview
from bstprep.app.table import Call, Table
from bstprep.commands import menu
from bstprep.commands.rolls import Attempting
from bstprep.errors import UserError, complaint
from bstprep.lines.entering import offer_rows, read
from bstprep.lines.in_full import typed_as
from bstprep.lines.judging import Unsure
from bstprep.lines.words import split
from bstprep.model.campaign import Campaign
from bstprep.model.wording import counted
from bstprep.views.phrases import joined


def _of_a_roll(table: Table, campaign: Campaign, who: str, how: Attempting) -> Preview:
    return roll_preview(campaign, how.aimed(table, campaign, who))


def _of_a_fix(table: Table, campaign: Campaign, who: str, how: Attempting) -> Preview:
    anew = how.attempt(table, campaign, who)
    fix = plan_fix(table.game, anew, how.given(anew))
    preview = roll_preview(fix.before, fix.attempt)
    later = len(fix.replay["replaces"]) - 1
    then = f", then replays {counted(later, 'command')}" if later else ""
    return preview._replace(
        reading=f"Fix: {preview.reading}{then}",
        warning=joined([*fix.warnings, preview.warning]),
        events=fix.events if preview.events else None,
    )


def _of_a_call(table: Table, campaign: Campaign | None, call: Call) -> Preview:
    entry = menu.entries().get(call.name)
    said = f"{call.line}: {entry.summary}" if entry and call.line else call.said
    if not campaign:
        return Preview(said)
    if call.name in ("roll", "fix") and "how" in call.named:
        return (_of_a_roll if call.name == "roll" else _of_a_fix)(table, campaign, **call.named)
    if call.name == "show" and campaign.fight and call.named["name"] in campaign.fight.crew:
        # A name alone is the start of a roll as often as it asks for a sheet.
        with suppress(UserError):
            stakes = _of_a_roll(table, campaign, call.named["name"], Attempting(same=True))
            return stakes._replace(refusal="", advice=f"{stakes.refusal} Enter shows the sheet.")
    try:
        reply = rehearse(table, call, Snapshot(campaign, ""))
    except Unforeseeable as why:
        return Preview(said, advice=str(why))
    return Preview(words_of(reply) or said, warning=joined(reply.warnings), events=reply.events)


def _of_offers(table: Table, campaign: Campaign | None, unsure: Unsure) -> Preview:
    """A roll that lacks only its dice shows its stakes, to be read aloud before they fall."""
    first = unsure.choices[0].call if unsure.choices else None
    if campaign and first and first.name == "roll" and not unsure.unused:
        stakes = _of_a_call(table, campaign, first)
        if stakes.refusal:
            return stakes
    refusal = unsure.cause.replace(", so nothing was done", "") if first else str(unsure)
    return Preview(refusal=refusal, offers=offer_rows(unsure), unused=unsure.unused)


def preview(table: Table, campaign: Campaign | None, line: str) -> Preview:
    if not line.strip() or line.lstrip().startswith("#"):
        return Preview()
    try:
        try:
            return read(table, typed_as(split(line)), partial(_of_a_call, table, campaign))
        except Unsure as unsure:
            return _of_offers(table, campaign, unsure)
    except Exception as error:
        # Not even a bug may close the window in the middle of a line.
        return Preview(refusal=complaint(error)[0])
