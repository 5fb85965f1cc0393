"""Turning a long story round without holding it in memory."""

import json
from array import array
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile

_IN_MEMORY = 1 << 20


def reversed_as_json(things: Iterable[object]) -> Iterator[str]:
    """Each as one line of JSON, from the last."""
    with SpooledTemporaryFile(_IN_MEMORY) as spool:
        sizes = array("Q", (spool.write(json.dumps(thing).encode()) for thing in things))
        end = spool.tell()
        for size in reversed(sizes):
            end = spool.seek(end - size)
            yield spool.read(size).decode()
