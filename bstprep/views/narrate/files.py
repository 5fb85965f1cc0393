"""Starting, restoring and importing files, and undoing."""

from bstprep.model import events as ev
from bstprep.views.narrate import narrate
from bstprep.views.narrate.telling import tells, tells_as
from bstprep.views.terminal import Block, Para

tells_as(ev.CampaignCreated, "Started {name} in {file}.")
tells_as(ev.CampaignChosen, "Now using {name} ({file}).")


@tells()
def reversal(event: ev.Undone | ev.Redone) -> list[Block]:
    """The heading claims no more than was done."""
    did, do = ("Undid", "undo") if event["type"] == "undone" else ("Redid", "redo")
    if event.get("left") and not event["events"]:
        return [Para(f"{event['command']}, and passed over it.", f"Could not {do} ")]
    heading = Para(f"{event['command']}:", f"{did} part of " if event.get("left") else f"{did} ")
    then = narrate(event["events"], live=False)
    return [heading, *(block._replace(indent=block.indent + 2) for block in then)]


@tells()
def restored(event: ev.Restored) -> str:
    kept = f" What it replaced is kept as {event['kept_as']}." if event["kept_as"] else ""
    source = event.get("backup", "its last good save")
    way_back = " `bstprep undo` takes this back." if event.get("undoable") else ""
    return f"Restored {event['file']} from {source}.{kept}{way_back}"


def _caveats(event: ev.Imported | ev.CrewImported) -> str:
    lists = {"Left out": event["left_out"], "Assumed": event.get("guesses", [])}
    return "".join(f" {title}: {'; '.join(things)}." for title, things in lists.items() if things)


@tells(place="first")
def imported(event: ev.Imported) -> str:
    return f"{'Imported' if event['new'] else 'Updated'} {event['who']}.{_caveats(event)}"


@tells()
def crew_imported(event: ev.CrewImported) -> str:
    return f"Imported the crew, {event['name']}.{_caveats(event)}"
