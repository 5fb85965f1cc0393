"""What `import notes` understood, what it changed and what it passed over."""

from collections.abc import Iterator, Mapping, Sequence

from bstprep.model.campaign import Campaign
from bstprep.model.encounter import LongClock
from bstprep.model.events import Event
from bstprep.model.spelling import fold
from bstprep.model.wording import counted, listed, quoted
from bstprep.notes.faction_page import DOUBTFUL, NOT_A_FACTION, TEMPLATE, THE_CREW
from bstprep.notes.merging import Clash, Merge
from bstprep.rules.faction_import import FactionNotes, name_key
from bstprep.views.crew_words import long_clock_words, status_words
from bstprep.views.narrate import narrate
from bstprep.views.terminal import Block, Para

HIDDEN = "hidden, or a link to a folder"
NOT_NOTES = "not a file of notes"
UNREADABLE = "could not be read"

_FILES_NAMED = 20
_SKIPPED = {
    HIDDEN: ("hidden or linked file", "hidden or linked files"),
    NOT_NOTES: ("file that is not notes", "files that are not notes"),
    UNREADABLE: ("file that could not be read", "files that could not be read"),
    TEMPLATE: ("template", "templates"),
    NOT_A_FACTION: ("page that is not a faction", "pages that are not factions"),
    THE_CREW: ("page about the players' crew", "pages about the players' crew"),
    DOUBTFUL: ("page that may be about a faction", "pages that may be about factions"),
}


def skipped_words(skipped: Mapping[str, str]) -> Iterator[str]:
    for reason, nouns in _SKIPPED.items():
        if files := [file for file, why in skipped.items() if why == reason]:
            names = listed(files, most=len(files) if reason == DOUBTFUL else _FILES_NAMED)
            yield f"Passed over {counted(len(files), *nouns)}: {names}."
    yield from (
        f"Passed over {file}. {why}" for file, why in skipped.items() if why not in _SKIPPED
    )


def remark_words(remarks: Mapping[str, Sequence[str]]) -> Iterator[str]:
    return (f"{file}: {remark}" for file in remarks for remark in remarks[file])


def advice(skipped: Mapping[str, str]) -> str:
    """Blank unless a page may only have failed to say that it is a faction's."""
    if DOUBTFUL in skipped.values():
        return "To take such a page, tag it #faction, or import at a terminal and tick it."
    if NOT_A_FACTION in skipped.values():
        return 'Give a faction\'s page the tag #faction, or a line such as "Tier: 2".'
    return ""


def clash_words(clash: Clash) -> str:
    ours, theirs = (quoted(v) if isinstance(v, str) else str(v).lower() for v in clash[2:])
    return f"{clash.name} has {clash.key} {ours} in the campaign, and {theirs} in the notes."


def _factions(campaign: Campaign, read: Sequence[FactionNotes], new: set[str]) -> Iterator[Block]:
    sheets = {name_key(faction.name): faction for faction in campaign.faction_sheets}
    clocks = dict[str, list[LongClock]]()
    for clock in campaign.factions:
        clocks.setdefault(fold(clock.owner), []).append(clock)
    for notes in read:
        faction = sheets[name_key(notes.name)]
        is_new = faction.name in new
        facts = [f"tier {faction.tier}" + " (none is written)" * (is_new and notes.tier is None)]
        facts += [f"{faction.hold} hold"] if faction.hold else []
        facts.append(f"status {status_words(faction.status)}")
        facts += [f"led by {faction.leader}"] if faction.leader else []
        yield Para(f"{' (new)' * is_new}: {'; '.join(facts)}", faction.name)
        for clock in clocks.get(fold(faction.name), ()):
            yield Para(f"{clock.name} {long_clock_words(clock)}", indent=2)


def import_view(
    campaign: Campaign,
    merge: Merge,
    events: Sequence[Event],
    remarks: Mapping[str, Sequence[str]],
    skipped: Mapping[str, str],
    dry_run: bool,
) -> Iterator[Block]:
    """`campaign` is as it stands after the import."""
    new = {event["faction"] for event in events if event["type"] == "faction_added"}
    added = [event for event in events if event["type"] == "clock_added"]
    changes = [event for event in events if event["type"] in ("corrected", "war")]
    yield from _factions(campaign, merge.news, new)
    yield Para()
    yield from narrate(changes)
    yield from map(Para, [*remark_words(remarks), *skipped_words(skipped)])
    if DOUBTFUL in skipped.values():
        yield Para(advice(skipped))
    yield from (Para(f"{clash_words(each)} The campaign's is kept.") for each in merge.kept)
    if merge.removed:
        yield Para(
            f"Left out what you have removed since the last import: {listed(merge.removed)}."
        )
    if merge.kept or merge.removed:
        yield Para("To take all that the notes say, import again with --overwrite.")
    if not all(event.get("hidden") for event in added):
        yield Para("The players' screen shows these clocks. To hide one: bstprep hide CLOCK")
    totals = [counted(len(new), "new faction")] * bool(new)
    totals += [counted(len(added), "new clock")] * bool(added)
    corrections = sum(event["type"] == "corrected" for event in changes)
    totals += [counted(corrections, "change")] * bool(corrections)
    if not events:
        yield Para("There was nothing new to take from these notes, so nothing was changed.")
    elif dry_run:
        yield Para(f"That was a dry run, so nothing was saved. It would bring in {listed(totals)}.")
    else:
        yield Para(f"Imported {listed(totals)}. One `bstprep undo` takes it all back.")
