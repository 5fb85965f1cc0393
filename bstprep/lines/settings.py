"""The slots for a key of a sheet and its value. Keys come from the model, so a new one needs no
new words."""

from collections.abc import Iterator, Mapping
from functools import cache, partial

from bstprep.lines import texts
from bstprep.lines.amounts import direction, is_new_value, setting_words
from bstprep.lines.slots import SLOTS, find, joined
from bstprep.lines.tagging import KNOWN, NUMBER, SLIGHT, TYPO, Line, Match, bits, mask_of
from bstprep.lines.words import text_of
from bstprep.model.campaign import Cohort, Crew
from bstprep.model.character import Character, Harm
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.faction import Faction
from bstprep.model.fields import Choice, Kind, Several, Switch, Table, Text, Whole
from bstprep.model.spelling import as_typed
from bstprep.model.words import ACTIONS, HUMOURS
from bstprep.rules.corrections import settable
from bstprep.rules.fights.clock_keys import SHORTHANDS

# For these a bare number is the amount to add. For any other key it is the new value.
_COUNTS = ("coin", "rep", "heat", "xp", "turf", "stash", "healing")
# Changes to these are rules of their own, such as trauma, so here they only take a new value.
_PLAYED = ("stress", "ticks", "filled", "wounds", "xp", "armor", "recouped")
# The crew need not be named for these.
_THE_CREWS = ("coin", "rep", "heat", "wanted", "tier", "turf", "hold")
# One word of these says by itself which key is meant.
_LONE_CHOICES = ("temperament", "hold", "harm")
# Each slot, and the tables whose keys it takes.
_SHEETS: dict[str, tuple[type[Table], ...]] = {
    "sheet": (Character,),
    "row_sheet": (Character,),
    "crew_sheet": (Crew,),
    "crew_counts": (Crew,),
    "faction_sheet": (Faction,),
    "clock_sheet": (LongClock, Clock),
    "fight_sheet": (Encounter,),
    "harm_sheet": (Harm,),
    "cohort_sheet": (Cohort,),
}


@cache
def keys_for(slot: str) -> dict[str, Kind]:
    tables = _SHEETS.get(slot, ())
    kinds = {key: kind for table in tables for key, kind in settable(table).items()}
    if slot == "row_sheet":
        return {key: kinds[key] for key in kinds if key not in ("name", "armor", "trauma")}
    if slot == "crew_counts":
        return {key: kinds[key] for key in _THE_CREWS}
    return kinds | (dict.fromkeys(SHORTHANDS, Text()) if Clock in tables else {})


def _keys(line: Line, kinds: Mapping[str, Kind]) -> Iterator[Match]:
    yield from (
        each
        for each in line.tags.get("key", ())
        if each.value in kinds and each.value not in ACTIONS
    )
    for each in line.tags.get("an_action", ()) if "prowl" in kinds else ():
        yield each._replace(value=line.campaign.action(each.value))


def _setting(
    key: Match, value: Match, how: str, text: object, doubt: float = 0, covers: int = 0
) -> Match:
    setting = f"{key.value}{how}{text}"
    said = (
        {"=": f"= {text}", "+=": f"+{text}", "-=": f"-{text}"}[how]
        if str(text).lstrip("-").isdigit()
        else str(text)
    )
    said = f"{'remove ' if how == '-=' and said == text else ''}{key.said} {said}"
    spelt = f"{key.value}{how}{as_typed([str(text)])}"
    match = joined([key, value], setting, said, spelt)
    return match._replace(doubt=match.doubt + doubt, covers=match.covers | covers)


def _written(line: Line, key: Match) -> Match | None:
    """`key=value` in one word is taken as it is."""
    tokens = line.tokens
    if (
        key.end + 1 >= len(tokens)
        or not tokens[key.end + 1].is_value
        or tokens[key.end].text == ":"
    ):
        return None
    word = tokens[key.end].word
    end = max(n for n, token in enumerate(tokens) if token.word == word) + 1
    end -= tokens[end - 1].key in (",", ";")
    value = Match(bits(key.end, end), None, "")
    text = text_of(tokens[key.end + 1 : end])
    return _setting(key, value, tokens[key.end].text, text, 0, line.mask("set"))


def _with_number(
    line: Line, key: Match, kind: Whole, number: Match, is_fresh: bool
) -> Iterator[Match]:
    """As the key's new value, as a change to it, or as both."""
    name = key.value
    sign, words, word_doubt = direction(line)
    dots = line.mask("dot") if name in ACTIONS else 0
    make = partial(_setting, key, number)
    is_signed = line.key(number.start)[0] in "+-"
    value = number.value[0] if isinstance(number.value, tuple) else int(number.value)
    is_said = bool(is_signed or sign or line.key(number.end) == "more")
    # A status of -2 and a change of -2 are written alike.
    is_either = is_signed and kind.least < 0 and not sign
    is_new = is_fresh and not (line.is_row and is_said and not is_either)
    if is_new or isinstance(number.value, tuple) or is_new_value(line, number):
        # `rep =+2` may be a slip for `rep +=2`.
        slip = KNOWN * (is_signed and kind.least >= 0 and not is_fresh)
        yield make("=", value, slip, setting_words(line, number) | dots)
        return
    by = value if is_signed else (sign or 1) * value
    is_change = is_said or name in _COUNTS
    is_played = name.startswith(_PLAYED) or (name in HUMOURS and by < 0)
    # `vex prowl 2` is a roll, unless the line speaks of dots.
    doubt = KNOWN * (is_played and not is_fresh) + TYPO * (
        name in ACTIONS and not (dots or is_fresh)
    )
    # On a ledger a number is the new value, unless it has a sign.
    doubt += SLIGHT * (line.is_row and not is_signed)
    change = make("-=" if by < 0 else "+=", abs(by), doubt + KNOWN * (not is_change), dots)
    if sign * by > 0:
        change = change._replace(covers=change.covers | words, doubt=change.doubt + word_doubt)
    new = make("=", value, max(doubt, KNOWN * (is_change and not is_either)), dots)
    if name == "heat" and -by > (line.campaign.crew.heat or 0):
        yield make("=", 0, KNOWN, words)
    yield from [new, change] if is_either and abs(by) > 1 else [change, new]


def _numbers(line: Line, key: Match, kind: Whole, is_fresh: bool) -> Iterator[Match]:
    name = key.value
    sign, words, _ = direction(line)
    dots = line.mask("dot") if name in ACTIONS else 0
    numbers = [*line.tags.get("n", ()), *line.tags.get("signed", ())]
    numbers += find(line, "fractions") if name not in ACTIONS or is_fresh else []
    numbers += line.sure("roman") if name == "tier" else []
    between = line.free | line.asides | words | dots
    between |= line.mask("set", "becomes", "level", "up", "down")
    for number in numbers:
        is_beside = line.is_next(key, number, between) or line.is_next(number, key, between)
        if not number.used & key.used and (is_beside or not numbers[1:]):
            # `1 rep for 1 coin` is a trade.
            is_a_price = line.key(number.start - 1) == "for" and bool(numbers[1:])
            number = number._replace(doubt=number.doubt + SLIGHT * is_a_price)
            yield from _with_number(line, key, kind, number, is_fresh)
    nothing = Match(0, None, "")
    for step in [each for each in find(line, "change") if not each.used and not is_fresh]:
        doubt = KNOWN * name.startswith(_PLAYED) + TYPO * (name in ACTIONS and not dots)
        doubt += step.doubt + SLIGHT * (name == "size")
        yield _setting(key, nothing, "-=" if sign < 0 else "+=", 1, doubt, words | dots)
    if cleared := line.mask("empty"):
        yield _setting(key, nothing, "=", 0, 0, cleared | line.mask("everyone"))
    for place in (key.start - 1, key.end, key.end + 1):
        if (word := line.key(place)) in ("off", "light", "normal", "heavy"):
            yield _setting(key, Match(1 << place, None, ""), "=", word, SLIGHT * (word == "off"))


def _stop_after(line: Line, start: int) -> int:
    """Where some words of the GM's end: at a comma, or where a row's next mark begins."""
    numbers = ("n", "signed", "fraction")
    keys = [*line.sure("key", "level"), *line.sure("box")]
    marks = {each.start for each in keys if line.has(each.end, *numbers)}
    for place in range(start, line.span.bit_length()):
        is_last = line.key(place + 1) in ("", ",", ";")
        is_a_word = line.key(place) in ("armor", "armour", "healed", "treated", "harm")
        is_a_word = is_a_word or (line.key(place) == "trauma" and not is_last)
        is_its_level = place > start and is_last and line.has(place, "n")
        if line.key(place) in (",", ";", "(") or place in marks or is_a_word or is_its_level:
            return place
    return line.span.bit_length()


def words_from(line: Line, start: int) -> Match | None:
    """The GM's words, up to a comma or the next mark."""
    start += line.key(start) in (":", "=", "-", "(")
    end = _stop_after(line, start)
    end -= line.key(end - 1) in (")", ".", "and")
    if end <= start:
        return None
    text = text_of(line.tokens[start:end])
    doubt = NUMBER * bool(bits(start, end) & line.mask("n", "signed", "fraction"))
    return Match(bits(start, end), text, text, doubt, 0, as_typed([text]))


def _words(line: Line, key: Match, kind: Kind, others: int) -> Iterator[Match]:
    """`others` are the other keys in the line, where a text may end."""
    is_list = isinstance(kind, Several)
    removal = line.mask("remove", "down", "healed") & bits(0, key.start) if is_list else 0
    how = "-=" if removal else "+=" if is_list and line.key(key.end) != "=" else "="
    covers = (
        removal or line.mask("set", "becomes") | line.mask("up", "take", "learn", "new") * is_list
    )
    free_text = key.value in ("notes", "text", *SHORTHANDS)
    room = texts.Room(line.span & ~bits(key.end, len(line.tokens)) | key.used, 0, 0, others)
    between = line.free | line.mask(
        "becomes", "named_who", "named_a_clock", "named_a_faction", "crew"
    )
    each_kind = kind.each if isinstance(kind, Several) else kind
    choices = (
        [*each_kind.words, *getattr(line.campaign.action_names, "renamed", {}).values()]
        if isinstance(each_kind, Choice)
        else []
    )
    found = list(
        texts.texts(
            line,
            "rest" if free_text else "name",
            room._replace(used=bits(0, key.end) if free_text else room.used),
        )
    )
    if is_list:
        before = room._replace(used=line.span & ~bits(0, key.start))
        found += [each for each in texts.texts(line, "name", before) if each.end == key.start]
    if line.is_row and not free_text:
        found = list(filter(None, [words_from(line, key.end)]))
    # `knife attacks vex` tells of a blow, and sets no rule.
    is_told = key.value in SHORTHANDS and line.key(key.end) not in (":", "=")
    named = line.sure("named_who", "named_a_clock", "crew") if key.value != "name" else []
    for text in found:
        is_before = text.end <= key.start
        if not (is_before or line.is_next(key, text, between)):
            continue
        # In `hound guards knife`, a name that is all of the value is meant as one.
        if text.start == key.end and any(name.used == text.used for name in named):
            text = text._replace(doubt=0)
        # `claims +Docks` adds one, and `claims -Docks` takes it off.
        mark = line.tokens[text.start].mark if is_list else ""
        if mark in ("+", "-"):
            text = text._replace(value=text.value[1:], doubt=0)
        if choices:
            picked = [word.strip() for word in text.value.lower().replace(" and ", ",").split(",")]
            if not all(word and any(each.startswith(word) for each in choices) for word in picked):
                continue
            text = text._replace(doubt=0, value=",".join(picked))
        yield _setting(
            key,
            text,
            f"{mark}=" if mark in ("+", "-") else how,
            text.value,
            SLIGHT * is_before + KNOWN * (is_told or key.value.startswith(_PLAYED)),
            covers,
        )


def _switch(line: Line, key: Match) -> Iterator[Match]:
    yield _setting(key, Match(0, None, ""), "=", "true", 0, line.mask("set"))._replace(
        said=key.said
    )
    for answer in line.sure("answer"):
        if line.is_next(key, answer, line.mask("becomes")):
            yield _setting(key, answer, "=", answer.value, 0, line.mask("set"))


def _settings(sheet: str, is_fresh: bool, line: Line) -> Iterator[Match]:
    """On a sheet that `is_fresh`, every number is the new value."""
    kinds = keys_for(sheet)
    keys = list(_keys(line, kinds))
    for key in keys:
        kind = kinds[key.value]
        # In `--name Vex` and `name:Vex` the word is more likely a label than a renaming.
        if key.value == "name" and key.used & line.labels and line.key(key.end) != "=":
            key = key._replace(doubt=key.doubt + TYPO)
        # It may be said twice, as in `resize alarm --size 8`.
        key = key._replace(covers=mask_of(k for k in keys if k.value == key.value and not k.doubt))
        if written := _written(line, key):
            yield written
        elif isinstance(kind, Whole):
            yield from _numbers(line, key, kind, is_fresh)
        elif isinstance(kind, Switch):
            yield from _switch(line, key)
        else:
            others = sum(
                {
                    each.used
                    for each in keys
                    if not each.used & key.used and not each.doubt and each.used.bit_count() == 1
                }
            )
            yield from _words(line, key, kind, others)
    for name in filter(kinds.__contains__, _LONE_CHOICES):
        for place in range(len(line.tokens)):
            if line.key(place) and line.key(place) in getattr(kinds[name], "words", ()):
                covers = sum(each.used for each in keys if each.value == name)
                yield _setting(
                    Match(0, name, name),
                    Match(1 << place, None, ""),
                    "=",
                    line.key(place),
                    0,
                    covers,
                )


SLOTS.update({name: partial(_settings, name, False) for name in _SHEETS})
SLOTS.update({f"fresh_{name}": partial(_settings, name, True) for name in _SHEETS})
SLOTS["row_sheet"] = SLOTS["fresh_row_sheet"]
SLOTS["crew_topic"] = lambda line: (m for m in line.tags.get("key", ()) if m.value in _THE_CREWS)
