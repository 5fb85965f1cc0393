"""What the GM's notes said when they were last imported, as the history records it."""

from collections.abc import Iterable

from bstprep.notes.merging import Memory, Said
from bstprep.rules.faction_import import FactionNotes, import_factions, name_key
from bstprep.rules.factions import Scheme
from bstprep.store.history.changes import Change
from bstprep.store.history.entries import Entry


def _note_play(memory: Memory, change: Change) -> None:
    table, *place = change["path"]
    if table not in memory.renamed or not place:
        return
    name = name_key(place[0])
    names = memory.renamed[table]
    if place[1:] == ["name"]:
        names |= {first: change["after"] for first, last in names.items() if last == place[0]}
        names[name] = change["after"]
    elif place[1:]:
        memory.played.add((name, place[1]))
    elif memory.said and not change["after"]:
        # It stays removed even if it was added by hand, because the notes were not understood.
        owner = change["before"].get("owner")
        key = (name, "") if owner is None else (name_key(owner), name)
        memory.said = {key: {}} | memory.said


def remembered(story: Iterable[Entry], revision: str) -> Memory:
    """`story` is the commands not undone, from the newest, and `revision` is the file's now."""
    memory = Memory()
    # A file that goes back to an earlier state, as by a restore, forgets the imports since.
    then = dict[str, Said]()
    for entry in reversed(list(story)):
        if "before" in entry and "steps" not in entry:
            memory.said = then.setdefault(entry["before"], memory.said)
        if (call := entry.get("call", []))[-3:-2] == [import_factions.__name__]:
            # Only this release records all that it read, after what it took.
            news, *read = call[-2]
            rows = (FactionNotes(*row) for row in (read and read[0]) or news)
            notes = [each._replace(clocks=[Scheme(*row) for row in each.clocks]) for each in rows]
            memory.recognise(notes if read else [])
            memory.learn(notes, is_older=not read)
        elif entry["command"] == "restore":
            memory.said = then.get(entry["after"], {})
        else:
            for change in entry["changes"]:
                _note_play(memory, change)
        then[entry["after"]] = memory.said
        added = (event for event in entry["events"] if event["type"] == "faction_added")
        memory.begun |= {name_key(event["faction"]) for event in added}
    memory.said = then.get(revision, memory.said)
    return memory
