"""Bringing factions in from a GM's notes."""

import glob
import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bstprep.app.doubts import Doubts
from bstprep.app.recording import Move
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands.declaring import command
from bstprep.errors import Refused
from bstprep.notes.vault import Page, read_vault
from bstprep.rules.faction_import import import_factions
from bstprep.store.decoding import read_text
from bstprep.views.imported_notes import import_view, passed_over_words

MOST_PAGES = 5000
MOST_FILES = 50_000
PAGE_BYTES = 500_000
ALL_BYTES = 20_000_000
_PAGE_TYPES = (".md", ".markdown", ".mdx", ".txt", ".csv", ".tsv")
# Notes that are not plain text are named, so that the GM knows to export them.
_DOCUMENT_TYPES = (".doc", ".docx", ".odt", ".rtf", ".pages", ".xls", ".xlsx", ".ods", ".numbers")
_NARROW_IT = "Name only the folder that holds your factions."


def _files_under(folder: Path) -> Iterator[Path]:
    """Hidden folders, such as a vault's settings and its bin, are left alone."""
    for holder, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield Path(holder)
        yield from (Path(holder, name) for name in sorted(names) if not name.startswith("."))


def _places(given: Sequence[Path]) -> Iterator[tuple[Path, list[str]]]:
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
                if file.suffix.lower() in _PAGE_TYPES + _DOCUMENT_TYPES and file.is_file():
                    yield file, [top, *file.parts[len(path.parts) : -1], file.stem]


def _pages(table: Table, given: Sequence[Path], unreadable: dict[str, str]) -> list[Page]:
    places = dict(_places(given))
    if len(places) > MOST_PAGES:
        raise Refused(
            f"That is {len(places):,} pages, and the limit is {MOST_PAGES:,}. {_NARROW_IT}"
        )
    pages = []
    room = ALL_BYTES
    for file, place in places.items():
        if file.suffix.lower() in _DOCUMENT_TYPES:
            unreadable[str(file)] = f"{file} is not plain text. Save it as .txt, .md or .csv."
            continue
        try:
            pages.append(Page(str(file), place, read_text(file, PAGE_BYTES, table.warn)))
        except Refused as refusal:
            unreadable[str(file)] = str(refusal)
            continue
        if (room := room - len(pages[-1].text)) < 0:
            raise Refused(f"Those pages pass the limit of {ALL_BYTES / 1e6:g} MB. {_NARROW_IT}")
    return pages


@command("import notes", does="writes")
def import_notes(
    table: Table,
    files: Annotated[
        list[Path], Argument(metavar="FILE|FOLDER...", help="Markdown or text, or a whole vault.")
    ],
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would change.")] = False,
) -> Reply:
    """Add or update factions, with their tier, status and clocks, from your own notes.

    Run it again whenever the notes change. One undo takes it all back.

    bstprep import notes factions.md --dry-run
    """
    before = table.load()
    unreadable = dict[str, str]()
    pages = _pages(table, files, unreadable)
    names = [faction.name for faction in before.faction_sheets]
    factions, remarks, passed_over = read_vault(pages, names, Doubts(table).settle_in)
    if not factions:
        said = [*unreadable.values(), *passed_over_words(passed_over)]
        said += [f"{file}: {remark}" for file in remarks for remark in remarks[file]][:10]
        raise Refused(
            "\n".join([*said, "No faction was found."]),
            hint='Give a faction\'s page a line such as "Tier: 2", or put it in a folder called '
            "Factions. In a folder, bstprep reads the .md, .txt and .csv files.",
        )
    after, events = import_factions(before, factions)
    moves = [Move.of(import_factions, factions)]
    if dry_run:
        table.game.try_all(moves)
    elif events:
        events = table.play_all(moves).events
    for why in unreadable.values():
        table.warn(f"Not imported: {why}")

    def data() -> dict[str, object]:
        read = [f._asdict() | {"clocks": [c._asdict() for c in f.clocks]} for f in factions]
        skipped = passed_over | unreadable
        return {"events": events, "factions": read, "remarks": remarks, "skipped": skipped}

    return Reply(
        () if dry_run else events,
        data,
        lambda: import_view(after, factions, events, remarks, passed_over, dry_run),
    )
