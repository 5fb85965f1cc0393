"""What `import notes` understood, what it changed and what it passed over."""

from collections.abc import Iterator, Mapping, Sequence

from bstprep.model.campaign import Campaign
from bstprep.model.encounter import LongClock
from bstprep.model.events import Event
from bstprep.model.spelling import fold
from bstprep.model.wording import counted, listed
from bstprep.notes.faction_page import NOT_A_FACTION, NOTHING_TO_READ, TEMPLATE
from bstprep.rules.faction_import import FactionNotes
from bstprep.rules.factions import faction_key
from bstprep.views.crew_words import long_clock_words, status_words
from bstprep.views.narrate import narrate
from bstprep.views.terminal import Block, Para

_FILES_NAMED = 8
_PASSED_OVER = {
    TEMPLATE: ("template", "templates"),
    NOT_A_FACTION: ("page that is not a faction", "pages that are not factions"),
    NOTHING_TO_READ: (f"page with {NOTHING_TO_READ}", f"pages with {NOTHING_TO_READ}"),
}


def passed_over_words(passed_over: Mapping[str, str]) -> Iterator[str]:
    for reason, nouns in _PASSED_OVER.items():
        if files := [file for file, why in passed_over.items() if why == reason]:
            yield f"Passed over {counted(len(files), *nouns)}: {listed(files, most=_FILES_NAMED)}."
    yield from (
        f"Passed over {file}. {why}" for file, why in passed_over.items() if why not in _PASSED_OVER
    )


def _factions(campaign: Campaign, read: Sequence[FactionNotes], new: set[str]) -> Iterator[Block]:
    sheets = {faction_key(faction.name): faction for faction in campaign.faction_sheets}
    clocks = dict[str, list[LongClock]]()
    for clock in campaign.factions:
        clocks.setdefault(fold(clock.owner), []).append(clock)
    for notes in read:
        faction = sheets[faction_key(notes.name)]
        is_new = faction.name in new
        facts = [f"tier {faction.tier}" + " (none is written)" * (is_new and notes.tier is None)]
        facts.append(f"status {status_words(faction.status)}")
        facts += [f"led by {faction.leader}"] if faction.leader else []
        yield Para(f"{' (new)' * is_new}: {'; '.join(facts)}", faction.name)
        for clock in clocks.get(fold(faction.name), ()):
            yield Para(f"{clock.name} {long_clock_words(clock)}", indent=2)


def import_view(
    campaign: Campaign,
    read: Sequence[FactionNotes],
    events: Sequence[Event],
    remarks: Mapping[str, Sequence[str]],
    passed_over: Mapping[str, str],
    dry_run: bool,
) -> Iterator[Block]:
    """`campaign` is as it stands after the import."""
    new = {event["faction"] for event in events if event["type"] == "faction_added"}
    added = [event for event in events if event["type"] == "clock_added"]
    changes = [event for event in events if event["type"] in ("corrected", "war")]
    yield from _factions(campaign, read, new)
    yield Para()
    yield from narrate(changes)
    yield from (Para(remark, f"{file}: ") for file in remarks for remark in remarks[file])
    yield from map(Para, passed_over_words(passed_over))
    if not all(event.get("hidden") for event in added):
        yield Para("The players' screen shows these clocks. To hide one: bstprep hide CLOCK")
    totals = [counted(len(new), "new faction")] * bool(new)
    totals += [counted(len(added), "new clock")] * bool(added)
    corrections = sum(event["type"] == "corrected" for event in changes)
    totals += [counted(corrections, "change")] * bool(corrections)
    if not events:
        yield Para("The campaign already agrees with these notes, so nothing was changed.")
    elif dry_run:
        yield Para(f"That was a dry run, so nothing was saved. It would bring in {listed(totals)}.")
    else:
        yield Para(f"Imported {listed(totals)}. One `bstprep undo` takes it all back.")
