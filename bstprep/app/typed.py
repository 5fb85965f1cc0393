"""Reading what a GM types as the arguments of a command: names, dice and settings."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from bstprep.app.asking import TryAgain
from bstprep.errors import Malformed
from bstprep.model import limits
from bstprep.model.fields import Kind, Label, Name, Text
from bstprep.model.matching import candidates
from bstprep.model.spelling import fold, fold_key
from bstprep.model.wording import quoted
from bstprep.model.words import APPROACHES, HUMOURS, W
from bstprep.rules.corrections import Setting
from bstprep.rules.dice import Dice, read_dice, spare_dice
from bstprep.rules.dice import looks_like_dice as looks_like_dice

_TABLES: dict[str, Sequence[str]] = {
    "actions": (),
    "action": (),
    "approaches": APPROACHES,
    "humours": HUMOURS,
}


class MoreDice(int):
    """A change to the pool that the sheet gives, where a plain number would replace it."""


def read_pool(typed: str) -> int:
    """`3`, `3d` and `3d6` are a pool. `+1`, `+1d` and `-1d` change the one on the sheet.

    A plain `-1` is a pool below zero.
    """
    found = re.fullmatch(
        r"\s*([-+]?[0-9]{1,3})\s*(d6?|dice|die)?\s*", fold(typed).replace("−", "-")
    )
    if not found or abs(int(found[1])) > limits.DICE:
        raise Malformed(
            f"{quoted(typed)} is not a number of dice. Write up to {limits.DICE}, as in 3 or 3d, "
            "or +1d and -1d for more or fewer than the sheet gives."
        )
    is_change = found[1][0] == "+" or (found[1][0] == "-" and found[2])
    return MoreDice(found[1]) if is_change else int(found[1])


def read(kind: Kind, typed: str, what: str) -> Any:
    try:
        return kind.read(typed)
    except ValueError as error:
        raise Malformed(f"{what}: {error}") from None


def name_of(typed: str) -> str:
    return str(read(Name(), typed, "Name"))


def new_name(typed: str) -> str:
    """Of something being added, where `name=Bob` reads as it does among the settings."""
    return name_of(re.sub("(?i)^name=", "", typed))


def label(typed: str) -> str:
    return str(read(Label(), typed, "Name"))


def prose(typed: str) -> str:
    return str(read(Text(), typed, "Text")).strip()


def one_of(typed: str, names: Sequence[W], advice: str) -> W:
    """For the answer to a question. Nothing typed is repeated, as it may be a secret."""
    if len(found := candidates(typed, names)) != 1:
        raise TryAgain(advice)
    return names[found[0]]


def is_yes(typed: str) -> bool:
    return one_of(typed.strip() or "yes", ("yes", "no"), "Type yes or no.") == "yes"


def dice_from(
    luck: Random,
    rolled: str | None = None,
    pool: int | None = None,
    bonus: Sequence[str] | None = None,
) -> Dice:
    extra = sum(read_pool(each or "1") for each in bonus or ())
    if isinstance(pool, MoreDice):
        extra += pool
        pool = None
    return Dice(() if rolled is None else read_dice(rolled), pool, spare_dice(luck.random), extra)


def _spread_out(setting: Setting) -> Iterator[Setting]:
    """`approaches=3,2,1` and `actions=prowl:2,hunt:1` each stand for several settings."""
    keys = _TABLES.get(fold_key(setting.key))
    values = setting.value.split(",")
    pairs = [re.fullmatch(r"\s*(\w+)\s*[=:](.*)", value) for value in values]
    if keys is not None and all(pairs):
        yield from (Setting(pair[1], pair[2]) for pair in pairs if pair)
    elif keys and len(keys) == len(values):
        yield from map(Setting, keys, values)
    else:
        yield setting


def _refuse_repeats(settings: Sequence[Setting], repeatable: Sequence[str]) -> None:
    values: dict[str, str] = {}
    for setting in settings:
        key = fold_key(setting.key)
        first = values.setdefault(key, setting.value) if setting.how == "=" else setting.value
        if first != setting.value and key not in repeatable:
            raise Malformed(
                f"{setting.key} is given twice, as {quoted(first)} and {quoted(setting.value)}. "
                "Keep one, or for a list put commas between them."
            )


def read_settings(
    words: Sequence[str] | None, needed: bool = True, repeatable: Sequence[str] = ()
) -> list[Setting]:
    waiting = list(words or ())
    settings = list[Setting]()
    while waiting:
        if found := re.fullmatch(r"([^=]+?)([-+]?=)(.*)", typed := waiting.pop(0), re.DOTALL):
            settings += _spread_out(Setting(found[1], found[3], found[2]))
        elif waiting:
            settings += _spread_out(Setting(typed, waiting.pop(0)))
        else:
            raise Malformed(f"{quoted(typed)} has no value. Write KEY=VALUE, as in stress=3.")
    if needed and not settings:
        raise Malformed("Say what to change, as KEY=VALUE. Add --help for examples.")
    _refuse_repeats(settings, repeatable)
    return settings
