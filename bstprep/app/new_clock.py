"""Reading the words of `clock add` into a name and settings."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bstprep.app import typed
from bstprep.app.doubts import typed_clock
from bstprep.app.table import Table
from bstprep.errors import Refused
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.spelling import fold_key
from bstprep.notes.clock_line import ClockLine, Unreadable
from bstprep.notes.clock_rules import as_scheme, read_rules, unplayed
from bstprep.rules.corrections import Setting
from bstprep.rules.fights.clock_keys import SHORTHANDS

_KEYS = (*Clock.model_fields, *LongClock.model_fields, *SHORTHANDS)
# Keys that are seldom words of a name, unlike "guards" and "move".
_PLAIN_KEYS = ("size", "filled", "kind", "position", "effect", "text", "owner", "on_fill", "notes")


def _is_a_setting(word: str) -> bool:
    """A name may hold an equals sign. A misspelt key must not pass for one."""
    key, equals, _ = word.partition("=")
    key = key.rstrip("+-")
    return bool(equals) and (fold_key(key) in _KEYS or bool(re.fullmatch("[a-z_-]+", key)))


def _are_settings(words: Sequence[str], loosely: bool) -> bool:
    """Whether they all are `key=value` or `key value`. `loosely` lets any key be abbreviated."""
    waiting = list(words)
    while waiting:
        if "=" in (word := waiting.pop(0)):
            continue
        key = fold_key(word)
        value = waiting.pop(0) if waiting else None
        is_short = len(key) < 3 and not re.fullmatch(r"[-+]?\d+", value or "")
        is_abbreviated = loosely and not is_short and any(each.startswith(key) for each in _KEYS)
        is_a_size = key == "hidden" and (value or "").isdigit()
        if value is None or is_a_size or not (key in _PLAIN_KEYS or is_abbreviated):
            return False
    return True


def _parted(words: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """The words that describe the clock, and the settings after them."""
    for place, word in enumerate(words):
        described = [each for each in words[:place] if not each.isdigit()]
        is_one_name = len(described) == 1 and described[0].lower() not in ("the", "a", "an")
        if _is_a_setting(word) or (place and _are_settings(words[place:], is_one_name)):
            return words[:place], words[place:]
    return words, ()


def read_words(
    table: Table, words: Sequence[str], in_fight: bool
) -> tuple[ClockLine, list[Setting]]:
    described, rest = _parted(words)
    given = typed.read_settings(rest, needed=False, repeatable=SHORTHANDS)
    has_size = any("size".startswith(fold_key(setting.key)) for setting in given)
    clock = typed_clock(table, described, in_fight, has_size)
    return clock._replace(name=typed.label(clock.name)), given


def _as_settings(keys: Mapping[str, Any]) -> Iterator[Setting]:
    for key, value in keys.items():
        if key == "triggers":
            for trigger in value:
                pairs = (f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in trigger.items())
                yield Setting(key, f"{{ {', '.join(pairs)} }}", "+=")
        elif value:
            yield Setting(key, ",".join(value) if isinstance(value, list) else str(value))


def enemy_settings(table: Table, clock: ClockLine, others: Sequence[str]) -> list[Setting]:
    """`others` are the names of the clocks that it may guard."""
    try:
        rules = read_rules(clock.text, others)
    except Unreadable as error:
        raise Refused(f"{clock.name}: {error}") from None
    for remark in unplayed(Clock(name="?", size=1, **rules)):
        table.warn(f"{clock.name}: {remark}")
    face = {"kind": clock.kind, "size": clock.size, "filled": clock.filled, "hidden": clock.hidden}
    return list(_as_settings(face | rules))


def reads_as_an_enemy(clock: ClockLine) -> bool:
    """Whether it has a rule that only a fight can play, or is called a hazard or the like."""
    try:
        keys = read_rules(clock.text).keys() - {"text", "on_fill", "notes"}
    except Unreadable:
        return True
    return bool(keys) or clock.kind in ("special", "hazard")


def lasting_settings(clock: ClockLine) -> list[Setting]:
    """For a clock that is in no fight."""
    keys = as_scheme(clock)._asdict()
    del keys["name"]
    return list(_as_settings(keys))
