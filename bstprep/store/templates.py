"""Our templates and stylesheet, and a campaign's own in their place."""

from collections.abc import Callable
from pathlib import Path

from bstprep.errors import Refused
from bstprep.model.printing import Printing
from bstprep.model.wording import listed
from bstprep.store import saving
from bstprep.store.campaign_folder import shipped
from bstprep.store.decoding import read_text

_SUFFIXES = (".html", ".css", ".svg")


def within(folder: Path, name: str | Path) -> Path:
    """A campaign from someone else must not be able to pull other files into a printout."""
    path = folder / name
    try:
        inside = path.resolve().is_relative_to(folder.resolve())
    except (OSError, RuntimeError, ValueError):
        inside = False
    if not inside:
        raise Refused(f"{name} is outside the campaign's folder. Move it into {folder}.")
    return path


def our_templates() -> dict[str, str]:
    files = [path for path in shipped("templates").iterdir() if path.is_file()]
    return {path.name: path.read_text(encoding="utf-8") for path in files}


def read_look(
    printing: Printing, folder: Path, warn: Callable[[str], object] | None = None
) -> dict[str, str]:
    """The templates by name, and under "stylesheet" the one that follows ours."""
    templates = our_templates()
    if printing.templates:
        own = within(folder, printing.templates)
        files = [p for p in own.iterdir() if p.suffix in _SUFFIXES] if own.is_dir() else []
        if not any(path.name in templates for path in files):
            raise Refused(
                f"{own} (printing.templates) is not a folder with any of "
                f"{listed(sorted(templates), 'or')}. Start one with: bstprep print templates"
            )
        templates |= {
            path.name: read_text(within(folder, path.relative_to(folder)), warn=warn)
            for path in files
        }
    name = printing.stylesheet
    return templates | {"stylesheet": read_text(within(folder, name), warn=warn) if name else ""}


def copy_templates(target: Path) -> list[str]:
    """Returns the names written. Files already there are left alone."""
    fresh = {name: text for name, text in our_templates().items() if not (target / name).exists()}
    with saving.explained(target):
        target.mkdir(exist_ok=True)
        for name, text in fresh.items():
            saving.write_whole(target / name, text.encode())
    return sorted(fresh)
