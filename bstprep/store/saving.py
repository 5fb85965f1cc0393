"""Writing so that a crash at any moment leaves the old campaign or the new one.

A save writes the new text and its backup to temporary files, appends to the history, and then
renames the two into place. The first rename commits the save. While the first temporary
file exists the save has not happened, and its name says which history line to take back.
"""

import errno
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from bstprep.errors import NotSaved, Refused
from bstprep.store.decoding import read_bytes
from bstprep.store.history.entries import Entry, History, sealed
from bstprep.store.retry import HELD, READ_OR_REPLACE, opened, retry


def last_good(path: Path) -> Path:
    return path.with_name(f"{path.name}.last-good")


def last_saved(path: Path) -> bytes | None:
    try:
        return read_bytes(last_good(path))
    except Refused:
        return None


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn an error in writing into a message that says what to do."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            why = "the disk is full. Free some space and try again."
        elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            why = "the file or its folder is read-only. Allow writing there, or work on a copy."
        elif error.errno == errno.EBUSY:
            why = HELD
        elif error.errno == errno.ENOENT:
            why = "its folder does not exist. Create the folder, or pick another."
        else:
            why = f"{error.strerror or error}. Fix that and try again."
        raise NotSaved(f"{path} could not be saved: {why} Nothing was changed.") from None


def _write_all(handle: int, raw: bytes) -> None:
    while raw:
        raw = raw[os.write(handle, raw) :]
    os.fsync(handle)


def _flush_drive(handle: int) -> None:
    """On macOS `fsync` stops at the drive's cache. This empties all of that onto the disk."""
    if sys.platform != "win32":
        import fcntl

        if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
            # Network drives do not have it.
            with suppress(OSError):
                fcntl.fcntl(handle, full_sync)


def _replace(source: Path, target: Path) -> None:
    with READ_OR_REPLACE:
        source.replace(target)


def _move(source: Path, target: Path) -> None:
    if sys.platform == "win32" and target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "read-only")
    retry(lambda: _replace(source, target))


def _match_permissions(path: Path, like: Path) -> None:
    with suppress(OSError):
        model = like.stat()
        path.chmod(stat.S_IMODE(model.st_mode))
        if sys.platform != "win32":
            os.chown(path, model.st_uid, model.st_gid)


def _write_new(path: Path, raw: bytes, like: Path) -> None:
    with path.open("xb", buffering=0) as file:
        _match_permissions(path, like)
        _write_all(file.fileno(), raw)


def _flush_folder(folder: Path) -> None:
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
            _flush_drive(handle)
        finally:
            os.close(handle)


def write_whole(path: Path, raw: bytes, like: Path | None = None) -> None:
    """Replace one file in a single step."""
    temporary = path.with_name(f".{os.urandom(6).hex()}.writing")
    try:
        _write_new(temporary, raw, like or path)
        _flush_folder(path.parent)
        _move(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def spare_name(path: Path, label: str) -> Path:
    """A free name beside `path` that is not itself taken for a campaign."""
    names = (path.with_name(f"{path.name}.{label}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def keep_broken(path: Path) -> Path:
    """Copy a file that is about to be restored over, and say where to."""
    kept = spare_name(path, "broken")
    write_whole(kept, path.read_bytes(), like=path)
    return kept


def _append(history: Path, line: bytes, like: Path) -> None:
    fresh = not history.exists()
    with opened(history, "a+b") as file:
        if fresh:
            _match_permissions(history, like)
        if size := file.seek(0, os.SEEK_END):
            file.seek(size - 1)
            line = line if file.read(1) == b"\n" else b"\n" + line
        _write_all(file.fileno(), line)
        _flush_drive(file.fileno())


def _take_back(history: Path, size: int, entry_id: str) -> None:
    """Cut off what an unfinished save appended, and only that."""
    if not history.is_file():
        return
    with opened(history, "rb") as file:
        file.seek(size)
        tail = file.read()
    line = tail.removeprefix(b"\n")
    ours = line.count(b"\n") == 1 and line.endswith(b"\n") and entry_id.encode() in line[:64]
    if tail and (ours or b"\n" not in line):
        os.truncate(history, size)


def repair(path: Path) -> None:
    """Finish or take back a save that was cut short. The caller holds the lock."""
    leftover = re.compile(rf"\.{re.escape(path.name)}\.([0-9a-f]+)-([0-9]+)\.(saving|backup)")
    for found in filter(None, (leftover.fullmatch(each.name) for each in path.parent.iterdir())):
        stem = path.with_name(found[0])
        marker = stem.with_suffix(".saving")
        backup = stem.with_suffix(".backup")
        if marker.exists():
            _take_back(History(path).path, int(found[2]), found[1])
            backup.unlink(missing_ok=True)
            retry(marker.unlink)
        elif backup.exists():
            _move(backup, last_good(path))


def _swap(marker: Path, path: Path, was: bytes) -> None:
    if not path.exists() or path.read_bytes() != was:
        raise NotSaved(
            f"Another program changed {path} while this command ran. Its changes are kept "
            "and this command was not applied. Run it again."
        )
    _replace(marker, path)


def save(path: Path, was: bytes, raw: bytes, entry: Entry) -> None:
    """Swap `was` for `raw` and record `entry`, or do neither. The caller holds the lock."""
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "read-only")
    history = History(path).path
    size = history.stat().st_size if history.exists() else 0
    marker = path.with_name(f".{path.name}.{entry['id']}-{size}.saving")
    backup = marker.with_suffix(".backup")
    try:
        _write_new(marker, raw, path)
        _write_new(backup, raw, path)
        _flush_folder(path.parent)
        _append(history, sealed(entry), path)
        # Checked before each try, because the program that held the file may have saved it.
        retry(lambda: _swap(marker, path, was))
    finally:
        # This puts the backup in place after a good save, and tidies up after a failed one.
        with suppress(OSError):
            repair(path)
    _flush_folder(path.parent)
