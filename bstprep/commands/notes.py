"""Bringing factions in from a GM's notes."""

import glob
import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bstprep.app.doubts import Doubts
from bstprep.app.last_import import remembered
from bstprep.app.recording import Move
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands.declaring import command
from bstprep.errors import Refused
from bstprep.notes.faction_page import DATA_TYPES, SHEET_TYPES, Page
from bstprep.notes.merging import Merge
from bstprep.notes.vault import read_vault
from bstprep.rules.faction_import import import_factions
from bstprep.store.decoding import read_text
from bstprep.views import imported_notes as view

MOST_PAGES = 5000
MOST_FILES = 50_000
PAGE_BYTES = 500_000
ALL_BYTES = 20_000_000
_PAGE_TYPES = (".md", ".markdown", ".mdx", ".txt", *SHEET_TYPES, *DATA_TYPES)
# Notes that are not plain text are named, so that the GM knows to export them.
_DOCUMENT_TYPES = (".doc", ".docx", ".odt", ".rtf", ".pages", ".xls", ".xlsx", ".ods", ".numbers")
_NARROW_IT = "Name only the folder that holds your factions."


def _files_under(folder: Path) -> Iterator[Path]:
    """A hidden folder, such as a vault's bin, or a link to a folder is given and not opened."""
    for holder, folders, names in os.walk(folder):
        shut = {name for name in folders if name[0] == "." or Path(holder, name).is_symlink()}
        folders[:] = sorted(set(folders) - shut)
        yield from (Path(holder, name) for name in sorted([*names, *shut]))


def _places(given: Sequence[Path], skipped: dict[str, str]) -> Iterator[tuple[Path, list[str]]]:
    """Each page, with its folders and its name. Windows' shells leave `*.md` and `~` to us."""
    for typed in map(os.path.expanduser, given):
        matches = [typed] if os.path.lexists(typed) else sorted(glob.glob(typed))  # noqa: PTH207
        if not matches:
            raise Refused(f"There is no file or folder {typed}. Check its name.")
        for path in map(Path, matches):
            if not path.is_dir():
                yield path, [path.absolute().parent.name, path.stem]
                continue
            files = list(islice(_files_under(path), MOST_FILES + 1))
            if len(files) > MOST_FILES:
                raise Refused(f"{path} holds more than {MOST_FILES:,} files. {_NARROW_IT}")
            top = path.resolve().name
            for file in files:
                if file.name[0] == "." or file.is_dir():
                    skipped[str(file)] = view.HIDDEN
                elif file.suffix.lower() in _PAGE_TYPES + _DOCUMENT_TYPES:
                    yield file, [top, *file.parts[len(path.parts) : -1], file.stem]
                else:
                    skipped[str(file)] = view.NOT_NOTES


def _pages(table: Table, given: Sequence[Path], skipped: dict[str, str]) -> list[Page]:
    places = dict(_places(given, skipped))
    if len(places) > MOST_PAGES:
        raise Refused(
            f"That is {len(places):,} pages, and the limit is {MOST_PAGES:,}. {_NARROW_IT}"
        )
    pages = []
    room = ALL_BYTES
    for file, place in places.items():
        suffix = file.suffix.lower()
        try:
            if suffix in _DOCUMENT_TYPES:
                raise Refused(f"{file} is not plain text. Save it as .txt, .md or .csv.")
            pages.append(Page(str(file), place, read_text(file, PAGE_BYTES, table.warn), suffix))
        except Refused as refusal:
            skipped[str(file)] = view.UNREADABLE
            table.warn(f"Not imported: {refusal}")
            continue
        if (room := room - len(pages[-1].text)) < 0:
            raise Refused(f"Those pages pass the limit of {ALL_BYTES / 1e6:g} MB. {_NARROW_IT}")
    return pages


@command("import notes", does="writes")
def import_notes(
    table: Table,
    files: Annotated[
        list[Path], Argument(metavar="FILE|FOLDER...", help="Markdown, YAML, CSV or a vault.")
    ],
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would change.")] = False,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Take all that the notes say, even over what was played.")
    ] = False,
) -> Reply:
    """Add or update factions, with their tier, status and clocks, from your own notes.

    Run it again to take what has changed in the notes. One undo takes it all back.

    bstprep import notes factions.md --dry-run
    """
    before, revision = table.game.snapshot()
    skipped = dict[str, str]()
    pages = _pages(table, files, skipped)
    doubts = Doubts(table)
    memory = remembered(() if overwrite else table.game.file.story(), revision)
    known = memory.said
    names = [name for name, _ in known] + [faction.name for faction in before.faction_sheets]
    read, remarks, passed_over = read_vault(
        pages, before.crew.name, names, doubts.tick, doubts.settle_in
    )
    skipped |= passed_over
    if not read:
        said = [*view.skipped_words(skipped), *islice(view.remark_words(remarks), 10)]
        raise Refused("\n".join([*said, "No faction was found."]), hint=view.advice(skipped))
    merge = Merge(
        before, read, memory, lambda clash: overwrite or doubts.notes_win(view.clash_words(clash))
    )
    moves = [Move.of(import_factions, merge.news, () if merge.news == read else read)]
    after, events = import_factions(before, merge.news)
    if dry_run:
        table.game.try_all(moves)
    # Changed notes are recorded even if nothing is taken, so that they are not news again.
    elif events or memory.learn(read) != known:
        events = table.play_all(moves).events

    def data() -> dict[str, object]:
        factions = [f._asdict() | {"clocks": [c._asdict() for c in f.clocks]} for f in read]
        taken = [page.file for page in pages if page.file not in skipped]
        told = {"events": events, "factions": factions, "remarks": remarks, "skipped": skipped}
        kept = [clash._asdict() for clash in merge.kept]
        return told | {"read": taken, "kept": kept, "removed": merge.removed}

    return Reply(
        () if dry_run else events,
        data,
        lambda: view.import_view(after, merge, events, remarks, skipped, dry_run),
    )
