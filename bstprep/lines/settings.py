"""Reading changes to any sheet. Its keys come from the model, so a new key needs no new words."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from bstprep.lines import vocabulary as v
from bstprep.lines.vocabulary import Phrases, known
from bstprep.lines.words import Change, Word, Words
from bstprep.model.campaign import Campaign
from bstprep.model.fields import Choice, Kind, Label, Several, Switch, Table, Text, Tier, Whole
from bstprep.rules.corrections import settable

# Other words for a key, on whichever sheet has it.
_ALSO = {
    "name": "rename, called",
    "alias": "nickname, street name",
    "playbook": "class",
    "abilities": "ability, special ability, learn",
    "max_stress": "stress boxes, stress max, maximum stress",
    "healing": "healing clock",
    "retired": "retire",
    "wanted": "wanted level",
    "rep": "reputation",
    "coin": "money, cash, gold",
    "at_war": "war",
    "status": "standing, relationship, relation",
    "leader": "boss, led by",
    "size": "resize, length",
    "hidden": "secret",
    "weak_to": "weakness",
    "lost_reputation": "lost standing",
}
_CHOOSE = known("pick, choose", exact="chose")
_ROUND_TEXT = Phrases(exact="to, is, as, now, =, :, -, of")
_ROUND_AN_ITEM = _ROUND_TEXT | Phrases(exact="a, an, the, his, her, their, called")
_UNITS = known("dot, rating, level, rank, action, skill")
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6"}


@cache
def _phrases(table: type[Table]) -> dict[str, Phrases]:
    found = {}
    for key in settable(table):
        spaced = key.replace("_", " ").replace(".", " ")
        ways = [key, spaced, re.sub("(?<![su])s$", "", spaced), _ALSO.get(key, key)]
        found[key] = known(", ".join(ways))
    return found


def keys_of(campaign: Campaign, table: type[Table]) -> Mapping[str, Phrases]:
    """The ways to say each key, with the table's own names for actions."""
    keys = _phrases(table)
    renamed = campaign.action_names.renamed.items()
    return keys | {key: keys[key] | Phrases(name.lower()) for key, name in renamed if key in keys}


def with_roman_tier(words: Words) -> None:
    for place, word in enumerate(words.left):
        if word.key in _ROMAN and "tier" in words.keys[max(0, place - 2) : place]:
            words.left[place] = word._replace(key=_ROMAN[word.key])


def _first_place(words: Words, keys: Mapping[str, Phrases]) -> tuple[str, slice] | None:
    places = [(key, place) for key in keys if (place := words.find(keys[key]))]
    return min(places, key=lambda found: (found[1].start, -found[1].stop), default=None)


def _holds_text(kind: Kind) -> bool:
    return isinstance(kind, Text | Several)


def _text_setting(key: str, kind: Kind, before: Words, value: Words) -> str | None:
    how = "="
    if isinstance(kind, Several):
        is_removal = before.drop(v.DOWN | v.REMOVE) or value.begins(v.REMOVE | v.DOWN)
        is_whole = before.drop(v.SET) or value.keys[:1] == ["="]
        how = "-=" if is_removal else "=" if is_whole else "+="
        value.begins(v.UP)
    elif before.drop(v.REMOVE | v.EMPTY):
        return f"{key}=" if before.is_spent and value.is_spent else None
    before.drop(v.UP | v.SET | v.NEW | _CHOOSE)
    # "vex cold trauma" has its value first.
    if value.is_spent and isinstance(kind, Several):
        value.left = before.left
        before = Words([])
    text = value.text(trim=_ROUND_AN_ITEM if isinstance(kind, Several) else _ROUND_TEXT)
    return f"{key}{how}{text}" if text and before.is_spent else None


def _pull_text(words: Words, keys: Mapping[str, Phrases], kinds: Mapping[str, Kind]) -> str | None:
    """Take the first key that holds text. A short text ends where the next key begins."""
    rest = words.copy()
    passed: list[Word] = []
    while found := _first_place(rest, keys):
        key, place = found
        if not _holds_text(kinds[key]):
            passed += rest.left[: place.stop]
            del rest.left[: place.stop]
            continue
        before = Words([] if passed else rest.left[: place.start])
        passed += rest.left[: place.start] if passed else []
        value = Words(rest.left[place.stop :])
        later: list[Word] = []
        if isinstance(kinds[key], Label | Several):
            following = _first_place(Words(value.left[1:]), keys)
            if following and _starts_a_setting(value.left, following[1], kinds[following[0]]):
                later = value.left[following[1].start + 1 :]
                del value.left[following[1].start + 1 :]
        if setting := _text_setting(key, kinds[key], before, value):
            words.left = passed + later
        return setting
    return None


def _starts_a_setting(words: list[Word], place: slice, kind: Kind) -> bool:
    """Whether a key in some text has a value after it. `place` counts from the second word."""
    after = words[place.stop + 1 :]
    is_plain = words[place.start + 1].text.islower()
    return bool(after) and is_plain and (not isinstance(kind, Whole) or after[0].number is not None)


def _numbers(words: Words, keys: list[str], kinds: Mapping[str, Kind]) -> Iterator[Change]:
    """One change for each key. With several, the numbers go to the keys in order."""
    words.drop(_UNITS)
    if len(keys) == 1:
        yield words.change()
        return
    is_down = words.drop(v.DOWN)
    is_up = words.drop(v.UP)
    words.drop(v.SET)
    numbers = [word for word in words.left if word.number is not None]
    if len(numbers) != len(keys) or (is_up and is_down):
        return
    for word in numbers:
        words.left.remove(word)
        change = Words([word]).change()
        yield change._replace(how=change.how or ("-" if is_down else "+" if is_up else ""))


def _choice(words: Words, kind: Choice) -> str | None:
    return words.which({word: Phrases(exact=word) for word in kind.words if word})


def read_settings(
    campaign: Campaign,
    table: type[Table],
    words: Words,
    tallies: tuple[str, ...] = (),
    is_new: bool = False,
) -> list[str]:
    """Take settings from the words, as KEY=VALUE. Empty if some key has no value.

    A bare number is added to one of the `tallies`, and is the new value of any other key. On
    something that `is_new`, every number is the value.
    """
    keys = keys_of(campaign, table)
    kinds = settable(table)
    with_roman_tier(words)
    settings = []
    while setting := _pull_text(words, keys, kinds):
        settings.append(setting)
    counted = []
    while key := words.which(keys):
        kind = kinds[key]
        if isinstance(kind, Whole | Tier):
            counted.append(key)
        elif isinstance(kind, Switch):
            is_off = words.drop(v.NOT | v.END)
            words.drop(v.YES | v.SET | v.START)
            settings.append(f"{key}={'false' if is_off else 'true'}")
        elif isinstance(kind, Choice) and (word := _choice(words, kind)):
            words.drop(v.SET)
            settings.append(f"{key}={word}")
        else:
            return []
    changes = list(_numbers(words, counted, kinds)) if counted else []
    if len(changes) != len(counted) or not all(change.is_stated for change in changes):
        return []
    for key, change in zip(counted, changes, strict=True):
        if is_new:
            change = Change("=", change.by)
        elif key in tallies and not change.how:
            change = change._replace(how="+")
        settings.append(change.setting(key))
    return settings


def lone_choice(table: type[Table], words: Words) -> list[str]:
    """A word that only one key can hold, as "reckless" is a temperament."""
    words.drop(v.SET)
    typed = words.text()
    choices = {key: kind for key, kind in settable(table).items() if isinstance(kind, Choice)}
    found = [key for key, kind in choices.items() if typed.lower() in kind.words and typed]
    return [f"{found[0]}={typed.lower()}"] if len(found) == 1 else []


def asks_to_see(campaign: Campaign, table: type[Table], words: Words) -> bool:
    """Whether the words only name the thing, or one of its keys."""
    words.drop(v.SHOW)
    keys = keys_of(campaign, table)
    # A switch that is named alone is being turned on.
    kinds = settable(table)
    words.which({key: keys[key] for key in keys if not isinstance(kinds[key], Switch)})
    return words.is_spent


def with_note(words: Words, notes: str) -> str | None:
    """The setting that adds to some notes. Only an equals sign replaces them."""
    rest = words.copy()
    if not rest.begins(v.NOTE, after=v.NEW) or rest.keys[:1] in ([], ["="]):
        return None
    words.left = []
    note = rest.text(trim=Phrases(exact=":, -"))
    return "notes=" + f"{notes} {note}".strip()
