"""The campaigns played lately, remembered for a GM who opens a terminal in another folder."""

import json
import os
from contextlib import suppress
from pathlib import Path

from bstprep.store import saving

_REMEMBERED = 10


def state_folder() -> Path:
    """Where this system keeps what a program remembers between runs."""
    if folder := os.environ.get("BSTPREP_STATE"):
        return Path(folder)
    from platformdirs import user_state_path

    return user_state_path("bstprep", appauthor=False)


def _list_file() -> Path:
    return state_folder() / "recent.json"


def recent_campaigns() -> list[Path]:
    """Those that still exist, from the latest. A list that cannot be read is an empty one."""
    try:
        paths = map(Path, json.loads(_list_file().read_bytes()))
        return [path for path in paths if path.is_absolute() and os.path.isfile(path)]  # noqa: PTH113
    except (OSError, ValueError, TypeError, RuntimeError):
        return []


def remember(campaign: Path) -> None:
    """The list is only a convenience, so a failure to write it is ignored."""
    with suppress(OSError, RuntimeError):
        path = campaign.absolute()
        known = recent_campaigns()
        if known[:1] != [path]:
            paths = list(dict.fromkeys(map(str, [path, *known])))[:_REMEMBERED]
            _list_file().parent.mkdir(parents=True, exist_ok=True)
            saving.write_whole(_list_file(), json.dumps(paths, indent=2).encode())
