"""What the GM's notes said when they were last imported, as the history records it."""

from collections.abc import Iterable, Sequence
from typing import Any

from bstprep.app.renaming import renamed_in
from bstprep.notes.merging import Memory, Said, with_notes
from bstprep.rules.faction_import import FactionNotes, import_factions, name_key
from bstprep.rules.factions import Scheme
from bstprep.store.history.entries import Entry


def _imported(call: Sequence[Any]) -> list[FactionNotes]:
    if call[-3:-2] != [import_factions.__name__]:
        return []
    news, *read = call[-2]
    notes = (FactionNotes(*row) for row in (read and read[0]) or news)
    return [each._replace(clocks=[Scheme(*row) for row in each.clocks]) for each in notes]


def remembered(story: Iterable[Entry], revision: str) -> Memory:
    """`story` is the commands not undone, from the newest, and `revision` is the file's now."""
    said: Said = {}
    begun = set[str]()
    renamed = {"faction_sheets": dict[str, str](), "factions": dict[str, str]()}
    # A file that goes back to an earlier state, as by a restore, forgets the imports since.
    then = dict[str, Said]()
    for entry in reversed(list(story)):
        if "before" in entry and "steps" not in entry:
            said = then.setdefault(entry["before"], said)
        if entry["command"] == "restore":
            said = then.get(entry["after"], {})
        if notes := _imported(entry.get("call", [])):
            said = with_notes(said, notes)
        then[entry["after"]] = said
        begun |= {name_key(e["faction"]) for e in entry["events"] if e["type"] == "faction_added"}
        for key, names in renamed.items():
            for old, new in renamed_in(entry["changes"], [key]):
                names |= {first: new for first, last in names.items() if last == old}
                names[name_key(old)] = new
    return Memory(then.get(revision, said), begun, *renamed.values())
