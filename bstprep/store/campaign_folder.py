"""The campaigns folder: finding a campaign, choosing one and starting one."""

import os
import re
from pathlib import Path

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.matching import nearest
from bstprep.model.spelling import clean, fold
from bstprep.model.wording import listed, quoted
from bstprep.store import backups, recent, saving
from bstprep.store.decoding import read_bytes
from bstprep.store.history.entries import History
from bstprep.store.locking import locked
from bstprep.store.output import is_device_name
from bstprep.store.restoring import way_back
from bstprep.store.toml.edits import apply_edits
from bstprep.store.toml.parsing import read_campaign
from bstprep.store.toml.patching import patch
from bstprep.store.toml.writing import block

FOLDER = Path("campaigns")
_CHOICE = FOLDER / ".current"
_LONGEST_FILE_NAME = 160
_GREETING = "# A bstprep campaign. Edit it freely: your comments and your order are kept.\n"


class NoCampaign(Refused):
    """No campaign was named, and there is not exactly one to choose."""


def shipped(*parts: str) -> Path:
    """Top-level folders sit inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    inside = package.joinpath(*parts)
    return inside if inside.exists() else package.parent.joinpath(*parts)


def campaign_files() -> list[Path]:
    return sorted(p for p in FOLDER.glob("*.toml") if not p.name.startswith(".") and not p.is_dir())


def _lost_files() -> list[Path]:
    """Campaigns of which only the last good save or the backups are left."""
    paths = {each.with_suffix("") for each in FOLDER.glob("*.toml.last-good")}
    paths |= {each.with_suffix(".toml") for each in FOLDER.glob("*.backups")}
    return sorted(path for path in paths if not path.exists() and way_back(path))


def known_elsewhere() -> list[Path]:
    """The campaigns played lately that are not in this folder, from the latest."""
    here = FOLDER.resolve()
    return [path for path in recent.recent_campaigns() if path.parent.resolve() != here]


def directions(paths: list[Path]) -> str:
    """How to get to campaigns that lie in other folders."""
    latest = paths[0]
    others = "".join(f"\nThere is also {path}" for path in paths[1:5])
    way = f'Go there with: cd "{latest.parent.parent}"\nOr play it from here'
    way = way if latest.parent.name == FOLDER.name else "Choose it with"
    return f'You last played {latest}\n{way}: bstprep use "{latest}"{others}'


def namesakes(name: str) -> list[Path]:
    return [path for path in known_elsewhere() if fold(path.stem) == fold(name)]


def named(typed: str) -> Path:
    if len(os.fsencode(typed)) > 1000 or len(os.fsencode(Path(typed).name)) > 200:
        raise Refused(f"{quoted(typed)} is too long for a campaign's name or path.")
    if typed.lower().endswith(".toml") or "/" in typed or os.sep in typed:
        path = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's raises for an unknown user)
        in_folder = FOLDER / typed
        if path.name == typed and not path.exists():
            return in_folder if in_folder.exists() or way_back(in_folder) else path
        return path
    files = campaign_files()
    same = [path for path in files + _lost_files() if fold(path.stem) == fold(typed)]
    if same:
        return next((path for path in same if path.stem == typed), same[0])
    names = [path.stem for path in files]
    if elsewhere := namesakes(typed):
        advice = directions(elsewhere)
    elif close := nearest(typed, names):
        advice = f"Did you mean {close}?"
    else:
        advice = f"Choose {listed(names, 'or')}." if names else "Start it with: bstprep new NAME"
    raise Refused(f"There is no campaign called {quoted(typed)} in {FOLDER}/. {advice}")


def locate(typed: str | None) -> Path:
    if typed := typed or os.environ.get("BSTPREP_CAMPAIGN"):
        return named(typed)
    if _CHOICE.is_file() and (chosen := os.fsdecode(read_bytes(_CHOICE, 4096)).strip()):
        # The first release wrote backslashes on Windows, and the folder may have moved since.
        for path in (Path(chosen), Path(chosen.replace("\\", "/"))):
            if "\0" not in chosen and (path.exists() or (path.name and way_back(path))):
                return path
        raise NoCampaign(f"{chosen}, chosen earlier, is gone. Choose again: bstprep use NAME")
    files = campaign_files() or _lost_files()
    if len(files) == 1:
        return files[0]
    if not files and (elsewhere := known_elsewhere()):
        raise NoCampaign(
            f"There is no campaign in this folder. {directions(elsewhere)}\n"
            "Or start another here with: bstprep new NAME"
        )
    if not files:
        raise NoCampaign("There is no campaign here yet. Start one with: bstprep new NAME")
    raise NoCampaign(
        f"There are several campaigns: {listed(path.stem for path in files)}. "
        "Choose one with `bstprep use NAME`, or add -c NAME."
    )


def choose(path: Path) -> None:
    with saving.explained(_CHOICE):
        FOLDER.mkdir(exist_ok=True)
        saving.write_whole(_CHOICE, os.fsencode(path.as_posix()) + b"\n")
    recent.remember(path)


def _starting_text(title: str, example: bool) -> str:
    if not example:
        return _GREETING + block((), Campaign(name=title))
    text = shipped("campaigns", "examples", "gallows-row.toml").read_text(encoding="utf-8")
    sample = read_campaign(text, "example")
    return apply_edits(text, patch(text, sample, sample.model_copy(update={"name": title})))


def create(name: str, example: bool = False) -> Path:
    name = clean(name).removesuffix(".toml")
    is_unsafe = re.search(r'[/\\:*?"<>|]|^\.|\.$', name) or is_device_name(name)
    if not name or is_unsafe or len(name.encode()) > _LONGEST_FILE_NAME:
        raise Refused(
            f"{quoted(name)} cannot name a file. Keep it short, with no dot at either end "
            'and none of / \\ : * ? " < > |'
        )
    path = FOLDER / f"{os.fsdecode(name.encode())}.toml"
    with saving.explained(path):
        FOLDER.mkdir(exist_ok=True)
        with locked(FOLDER):
            if any(fold(other.name) == fold(path.name) for other in FOLDER.iterdir()):
                raise Refused(f"There is already a campaign called {name}. Pick another name.")
            saving.repair(path)
            # Set aside the history and backups of a deleted campaign that had this name.
            for stale in (History(path).path, saving.last_good(path), backups.folder_of(path)):
                if stale.exists():
                    stale.rename(saving.spare_name(stale, "old"))
            raw = _starting_text(name, example).encode()
            saving.write_whole(path, raw)
            saving.write_whole(History(path).path, b"")
            saving.write_whole(saving.last_good(path), raw)
    recent.remember(path)
    return path
