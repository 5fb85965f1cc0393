"""Dated copies of a campaign, in a folder beside it."""

import os
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.wording import quoted
from bstprep.store import saving

# night: the last save of a game night. prep: the last of a day between two nights.
# rescued: the last save before the file lost something.
# replaced: a file that bstprep was about to restore over, lay out afresh or re-encode.
Occasion = Literal["night", "prep", "rescued", "replaced"]

_ROUTINE = ("night", "prep")
_NAME = r"([0-9]+)_([0-9-]{10})_night-([0-9]+)(?:_(prep|rescued|replaced))?\.toml"


class Backup(NamedTuple):
    """`number` counts up from the first copy ever made, so it never comes to mean another."""

    number: int
    day: str
    night: int
    occasion: str
    path: Path

    @property
    def title(self) -> str:
        return f"backup {self.number}, of {self.day}"


def folder_of(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name.removesuffix('.toml')}.backups")


def day_of(moment: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment))


def backups_of(campaign: Path) -> list[Backup]:
    """From the newest."""
    found = [
        Backup(int(name[1]), name[2], int(name[3]), name[4] or "night", path)
        for path in folder_of(campaign).glob("*.toml")
        if (name := re.fullmatch(_NAME, path.name)) and path.is_file()
    ]
    return sorted(found, reverse=True)


def _bare(name: str) -> str:
    return re.sub(r"[ _-]", "", name.lower())


def chosen(campaign: Path, typed: str) -> Backup:
    """By its number, its file's name, its day, or its night as in "night-3".

    A restore keeps the file that it replaces, and asking again must not bring that one back.
    So of several, replaced copies come last, and from the oldest.
    """
    backups = backups_of(campaign)
    want = _bare(Path(typed).name)
    for each in backups:
        if want in (str(each.number), f"{each.number:03}", _bare(each.path.name)):
            return each
    of_night = [each for each in backups if want == f"night{each.night}"]
    named = of_night or [each for each in backups if want == _bare(each.day)]
    if not named:
        raise Refused(
            f"There is no backup {quoted(typed)}.", hint="See them with: bstprep restore --list"
        )
    for occasions in (("night",) if of_night else _ROUTINE, _ROUTINE, ("rescued",)):
        if found := [each for each in named if each.occasion in occasions]:
            return found[0]
    return named[-1]


def _worth_keeping(backups: list[Backup]) -> Iterator[Backup]:
    """Each sort has its own allowance, so that a week of prep cannot push out a game night."""
    last_of_night = {each.night: each for each in reversed(backups) if each.occasion == "night"}
    yield from sorted(last_of_night.values(), reverse=True)[: limits.BACKUP_NIGHTS]
    yield from [each for each in backups if each.occasion in _ROUTINE][: limits.BACKUP_NIGHTS]
    for occasion in ("rescued", "replaced"):
        yield from [each for each in backups if each.occasion == occasion][: limits.BACKUP_MISHAPS]


def _prune(campaign: Path) -> None:
    backups = backups_of(campaign)
    wanted = set(_worth_keeping(backups))
    room = limits.BACKUP_BYTES
    for backup in backups:
        if backup in wanted:
            room -= backup.path.stat().st_size
        if backup not in wanted or room < 0:
            backup.path.unlink()


def keep(campaign: Path, raw: bytes, night: int, occasion: Occasion, saved_at: float) -> Backup:
    """Make a copy, unless the latest of its sort is the same. The caller holds the lock."""
    backups = backups_of(campaign)
    same_sort = _ROUTINE if occasion == "prep" else (occasion,)
    latest = next((each for each in backups if each.occasion in same_sort), None)
    if latest and latest.path.read_bytes() == raw:
        return latest
    number = backups[0].number + 1 if backups else 1
    day = day_of(saved_at)
    label = "" if occasion == "night" else f"_{occasion}"
    path = folder_of(campaign) / f"{number:03}_{day}_night-{night}{label}.toml"
    path.parent.mkdir(exist_ok=True)
    saving.write_whole(path, raw, like=campaign)
    os.utime(path, (saved_at, saved_at))
    _prune(campaign)
    return Backup(number, day, night, occasion, path)
