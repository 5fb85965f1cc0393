"""From a fit to the calls that it stands for, with any flags that the line had."""

import inspect
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from bstprep.app.dry_run import moves_of
from bstprep.app.reply import Reply
from bstprep.app.table import Call, Table
from bstprep.commands.declaring import flags_of
from bstprep.errors import Malformed
from bstprep.lines.frames import Fit, Frame, Item
from bstprep.lines.slots import Each
from bstprep.lines.tagging import Line, Match
from bstprep.model.spelling import as_typed
from bstprep.model.wording import quoted
from bstprep.rules.dice import looks_like_dice


def _holds(parameter: inspect.Parameter) -> tuple[Any, bool]:
    """The type of one value, and whether the parameter is a list of them."""
    kind = get_args(parameter.annotation)[0]
    kind = get_args(kind)[0] if get_origin(kind) is UnionType else kind
    return (get_args(kind)[0], True) if get_origin(kind) is list else (kind, False)


def _is_a_flag(word: str) -> bool:
    return word[:1] == "-" and word.lstrip("-")[:1].isalpha()


def flags_in(line: Line, frame: Frame) -> Iterator[tuple[Item, Match]]:
    """Each of the command's own flags that the line has, with its value."""
    words = [word.text for word in line.words]
    if not any(map(_is_a_flag, words)):
        return
    parameters = frame.entry.load().parameters.values()
    known = {flag: each for each in parameters for flag in flags_of(each)}
    for place, word in enumerate(words):
        flag, equals, value = word.partition("=")
        if not (parameter := known.get(flag)):
            continue
        if (is_a_switch := _holds(parameter)[0] is bool) and equals:
            continue
        end = place + 1
        if not (is_a_switch or equals) and words[end:] and not _is_a_flag(words[end]):
            value = words[end]
            end += 1
        while parameter.name == "rolled" and words[end:] and looks_like_dice(words[end]):
            value += words[end]
            end += 1
        # `--dice 5,3` and `--push 4` are only words, which a slot may still make sense of.
        try:
            _read(parameter, value or None)
        except Malformed:
            if "," in value or (not value.isalpha() and parameter.name == "push"):
                continue
        tokens = sum(1 << n for n, token in enumerate(line.tokens) if place <= token.word < end)
        said = as_typed([flag, *([value] if value else [])])
        # A switch such as --faction may also be a word that the frame needs.
        is_shared = is_a_switch and any(line.mask(*tags) & tokens for tags in frame.words)
        match = Match(0 if is_shared else tokens, value or "true" * is_a_switch, said, 0, tokens)
        if tokens & line.span:
            yield Item(parameter.name, ("flag",), "", False, False), match


def _read(parameter: inspect.Parameter, value: Any) -> Any:
    """As Typer would read it, by the same declaration."""
    info = get_args(parameter.annotation)[1]
    kind = _holds(parameter)[0]
    if not isinstance(value, str | int):
        return value
    if kind is bool:
        return True
    if info.parser:
        return info.parser(str(value))
    if kind is not int:
        return Path(value) if kind is Path and isinstance(value, str) else str(value)
    try:
        number = int(value)
    except ValueError:
        raise Malformed(f"{quoted(str(value))} is not a whole number.") from None
    if info.max is not None and not info.min <= number <= info.max:
        raise Malformed(f"{number} is out of range. Write a number from {info.min} to {info.max}.")
    return number


def calls_of(fit: Fit) -> list[Call]:
    """One call, or one for each of several people."""
    command = fit.frame.entry.load()
    each = next((value for _, value in fit.values() if isinstance(value, Each)), None)
    calls = []
    for one in each or [None]:
        values: dict[str, Any] = {}
        for name, given in fit.values():
            parameter = command.parameters[name]
            several = given if isinstance(given, list) else [one if given is each else given]
            read = [_read(parameter, value) for value in several]
            if _holds(parameter)[1]:
                values.setdefault(name, []).extend(read)
            elif values.setdefault(name, read[0]) != read[0]:
                first = quoted(str(values[name]))
                raise Malformed(f"One thing is given twice, as {first} and {quoted(str(read[0]))}.")
        calls.append(command.call_with(values)._replace(said=fit.frame.entry.summary))
    return calls


def _together(table: Table, calls: Sequence[Call]) -> Reply:
    now = table.game.snapshot()
    return table.play_all(moves_of(table, calls, now), now.revision)


def as_one(calls: Sequence[Call]) -> Call:
    """Several calls are saved and undone as one step."""
    if not calls[1:]:
        return calls[0]
    name = " and ".join(dict.fromkeys(call.name for call in calls))
    line = " then ".join(call.line for call in calls)
    return Call(name, _together, {"calls": calls}, "plays", line, line)
