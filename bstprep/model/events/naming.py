"""Finding the characters that an event names, by the `Who` marks on its keys."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

from bstprep.model.events import Event, Who, type_of

Keys = tuple[str, ...]


def _marked(hint: Any, keys: Keys = ()) -> Iterator[Keys]:
    if hint == Who:
        yield keys
    elif is_typeddict(table := get_origin(hint) or hint):
        for key, inner in get_type_hints(table, include_extras=True).items():
            yield from _marked(inner, (*keys, key))
    # An undo holds whole events, which are never searched through it.
    elif hint != Event:
        for inner in get_args(hint):
            yield from _marked(inner, keys)


@cache
def _naming_keys() -> dict[str, list[Keys]]:
    return {type_of(kind): list(_marked(kind)) for kind in get_args(Event)}


def _at(value: object, keys: Keys) -> Iterator[str]:
    if isinstance(value, list):
        for each in value:
            yield from _at(each, keys)
    elif isinstance(value, dict) and keys:
        yield from _at(value.get(keys[0]), keys[1:])
    elif isinstance(value, str) and not keys:
        yield value


def names_in(event: Event) -> Iterator[str]:
    for keys in _naming_keys().get(event["type"], ()):
        yield from _at(event, keys)
