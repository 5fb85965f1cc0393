"""Lines that make something: `add Rook hound`, `clock Patrol 6`, `add faction Eels tier 3`."""

import re
from collections.abc import Sequence

from bstprep.lines import vocabulary as v
from bstprep.lines.line import Line, Reading, Readings, unfinished
from bstprep.lines.settings import keys_of, read_settings, with_roman_tier
from bstprep.lines.subjects import BEGUN, mentions, take_name
from bstprep.lines.vocabulary import Phrases, known
from bstprep.lines.words import Words
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.faction import Faction
from bstprep.model.fields import Table
from bstprep.model.matching import nearest

PLAYBOOKS = ("cutter", "hound", "leech", "lurk", "slide", "spider", "whisper")
_READY_OPPONENTS = ("mook", "veteran", "champion", "duellist")
_NAMING = Phrases(exact="called, named, :, -, a, an")
_CLOCK_COMMANDS = ("add", "set", "tick", "flee", "reroll", "remove")
_ENEMIES = {kind: known(kind) for kind in ("boss", "special", "hazard")}
_SIZING = known("segment, size, tick, part, step", exact="seg, segs")


def _name_before_keys(campaign: Campaign, table: type[Table], words: Words) -> Words:
    """Take the words up to the first key or comma. The first word is always part of the name."""
    keys = keys_of(campaign, table)
    later = Words(words.left[1:])
    starts = [place.start + 1 for key in keys if (place := later.find(keys[key]))]
    starts = [n for n in starts if words.left[n].text.islower() or words.left[n + 1 :]]
    starts = [n - 1 if n > 1 and words.left[n - 1].number is not None else n for n in starts]
    starts += [n + 1 for n, word in enumerate(words.left) if word.text.endswith((",", ":"))]
    end = min(starts, default=len(words.left))
    name = Words(words.left[:end])
    del words.left[:end]
    return name


def _begins_with_a_key(campaign: Campaign, words: Words) -> bool:
    keys = keys_of(campaign, Character)
    return any(Words(words.left[:2]).begins(phrases) for phrases in keys.values())


def read_character(campaign: Campaign, words: Words) -> Reading | None:
    """A name, any playbook and any keys, as in `Vex, Cutter, skirmish 2 command 1`."""
    has_comma = any(word.text.endswith(",") for word in words.left)
    if words.keys[:1] and words.keys[0] in PLAYBOOKS and words.keys[1:2] in (["named"], ["called"]):
        del words.left[1]
    named = _name_before_keys(campaign, Character, words)
    playbook = ""
    if named.left[1:] and named.keys[-1] in PLAYBOOKS:
        playbook = named.left.pop().key
        while named.left[1:] and named.keys[-1] in v.JOINING:
            named.left.pop()
    elif named.left[1:] and named.keys[0] in PLAYBOOKS:
        playbook = named.left.pop(0).key
    elif has_comma and words.left and words.left[0].number is None:
        is_a_setting = _begins_with_a_key(campaign, words)
        if not is_a_setting:
            playbook = _name_before_keys(campaign, Character, words).text()
    name = named.text(trim=_NAMING)
    words.drop(known(exact="playbook") if playbook else Phrases())
    settings = read_settings(campaign, Character, words, is_new=True)
    if not name or not words.is_spent:
        return None
    if playbook:
        settings.insert(0, f"playbook={playbook.title() if playbook.islower() else playbook}")
    return ["pc", "add", name.title() if name.islower() else name, *settings]


def _begins_new(words: Words, noun: Phrases) -> bool:
    """Take `add faction`, `new faction` or `faction add`."""
    is_new = words.begins(v.NEW)
    words.begins(v.NEW)
    return words.begins(noun) and (words.begins(v.NEW) or is_new)


def character(line: Line, _: None) -> Readings:
    if _begins_new(line.words, v.CHARACTER) and (found := read_character(*line)):
        yield found


def opponent(line: Line, _: None) -> Readings:
    """In a fight, an enemy with a size is a clock."""
    campaign, words = line
    if not _begins_new(words, v.OPPONENT):
        return
    named = _name_before_keys(campaign, Character, words)
    is_set_off = bool(named.left) and named.left[-1].text.endswith((",", ":"))
    if campaign.fight and named.left[1:] and named.keys[-1].isdigit() and not words.left:
        yield ["clock", "add", *_written(named).split()]
        return
    is_ready_made = named.left[1:] and named.keys[-1] in _READY_OPPONENTS
    kind = [named.left.pop().key] if is_ready_made else []
    if named.left[1:] and re.fullmatch("[0-9]/[0-9]/[0-9]", named.keys[-1]):
        kind.append("approaches=" + named.left.pop().key.replace("/", ","))
    if name := named.text(trim=_NAMING):
        is_prose = is_set_off and not any(map(_has_digit, words.keys)) and len(words.left) > 2
        is_described = words.keys[:1] in (["a"], ["an"], ["the"]) or (
            is_prose and not _begins_with_a_key(campaign, words)
        )
        settings = [f"notes={words.text(trim=Phrases())}"] if is_described else []
        settings += read_settings(campaign, Character, words, is_new=True)
        yield ["npc", "add", name, *kind, *settings]


def _faction(campaign: Campaign, words: Words) -> Readings:
    with_roman_tier(words)
    scheme = []
    if (place := words.find(v.CLOCK)) and place.start and words.left[place.stop :]:
        scheme = [f"--clock={Words(words.left[place.stop :]).text(trim=_NAMING)}"]
        del words.left[place.start :]
    named = _name_before_keys(campaign, Faction, words)
    tier = []
    if named.left[1:] and named.keys[-1].isdigit() and not words.left:
        tier = [f"tier={named.left.pop().key}"]
    if name := named.text(trim=_NAMING):
        settings = read_settings(campaign, Faction, words, is_new=True)
        yield ["faction", "add", name, *tier, *settings, *scheme]


def faction(line: Line, _: None) -> Readings:
    campaign, words = line
    if _begins_new(words, v.FACTION):
        yield from _faction(campaign, words)


def unknown_faction(line: Line, _: None) -> Readings:
    """`faction Eels tier 2`, when nothing has that name yet."""
    campaign, words = line
    if words.begins(v.FACTION) and words.has(known(exact="tier")):
        yield from _faction(campaign, words)


def unknown_person(line: Line, _: None) -> Readings:
    """`npc Flint, a fence` and `pc Rook hound`, when nobody has that name yet."""
    words = line.words
    is_named = words.left[1:] and words.left[1].text[:1].isupper()
    if is_named and words.keys[0] in ("pc", "npc", "character"):
        words.left[:0] = Words.of(["add"]).left
        yield from opponent(line, None) if words.keys[1] == "npc" else character(line, None)


def _is_an_old_clock(campaign: Campaign, words: Words) -> bool:
    """Whether the words are about a clock that is there already, and so make no new one."""
    for found in mentions(campaign, words.copy()):
        for mention in found:
            rest = mention.cut_from(words)
            is_all = all(key in v.KNOWN or not key[:1].isalpha() for key in rest.keys)
            if isinstance(mention.thing, Clock | LongClock) and is_all and mention.rank[0] < BEGUN:
                return True
    return False


def _start_of_text(words: Words) -> int:
    """A clock's own text follows the first stop after its size, and is kept word for word."""
    for place, word in enumerate(words.left, 1):
        is_a_stop = word.text.endswith((":", ".", ")")) or word.text == "-"
        if is_a_stop and any(map(_has_digit, words.keys[:place])):
            return place
    return len(words.left)


def _written(words: Words) -> str:
    """The clock as its own reader takes it, without the words that only lead up to it."""
    end = _start_of_text(words)
    named = Words(words.left[:end])
    text = words.left[end:]
    for place, word in enumerate(named.left[1:], 1):
        if word.key in _SIZING and named.left[place - 1].key.isdigit():
            del named.left[place]
            break
    if named.keys[-2:-1] in (["size"], ["with"]):
        del named.left[-2]
    named.drop(Phrases(exact="called, named"))
    words.left = [*named.left, *text]
    return words.text(trim=Phrases(exact="a, an, :, -, for"))


def _take_owners(words: Words, names: Sequence[str]) -> list[str]:
    """Take `for NAME` from the end of the words, or `for NAME:` from their start."""
    rest = words.copy()
    if (before := rest.split_at(Phrases(exact="for"))) is None:
        return []
    colon = next((n + 1 for n, word in enumerate(rest.left) if word.text.endswith(":")), None)
    named = Words(rest.left[:colon])
    owners = take_name(named, names)
    if not owners or not named.is_spent:
        return []
    words.left = [*before.left, *(rest.left[colon:] if colon else [])]
    return owners


def _is_an_enemy(campaign: Campaign, written: str) -> bool:
    """In a fight, a clock that is given a kind or a rule is one of the enemy's."""
    if not campaign.fight:
        return False
    from bstprep.notes.clock_line import ClockLine, Unreadable
    from bstprep.notes.clock_rules import read_rules
    from bstprep.notes.typed_clock import read_typed

    try:
        read = read_typed(written.split(), in_fight=True)
    except Unreadable:
        return False
    if not isinstance(read, ClockLine):
        return False
    return bool(read.kind or read_rules(read.text).keys() - {"text", "on_fill", "notes"})


def _plain_or_enemy(campaign: Campaign, written: str) -> Reading:
    sort = [] if _is_an_enemy(campaign, written) else ["--score"]
    return ["clock", "add", *written.split(), *sort]


def clock(line: Line, _: None) -> Readings:
    """A plain clock for this score, unless it is called a project, a faction's or an enemy's."""
    campaign, words = line
    could_be_a_change = words.keys[0] == "make" and words.keys[-1] in v.CLOCK
    is_new = words.begins(v.NEW)
    words.begins(v.NEW)
    rest = words.copy()
    if (before := rest.split_at(v.CLOCK | v.PROJECT)) is None:
        return
    is_project = not words.has(v.CLOCK) or words.begins(v.PROJECT, after=v.CLOCK)
    is_new = rest.begins(v.NEW) or is_new
    rest.begins(v.CLOCK | v.PROJECT)
    is_factions = before.take(v.FACTION)
    before.drop(v.SCORE | _SIZING)
    # `Patrol clock 6` has its name first, but `eels clock Revenge 8` is about the Eels.
    has_own_name = any(key[:1].isalpha() and key not in v.KNOWN for key in rest.keys)
    if has_own_name and any(key[:1].isalpha() and key not in v.JOINING for key in before.keys):
        return
    words.left = [*before.left, *rest.left]
    opening = next(mentions(campaign, rest.copy()), None)
    if is_project and opening and not opening[0].start and isinstance(opening[0].thing, Character):
        return
    if any(word.is_signed for word in words.left[:3]) and not is_new:
        return
    if (not is_new or could_be_a_change) and _is_an_old_clock(campaign, words):
        return
    if not is_new and not any(map(_has_digit, words.keys)):
        return
    if not is_new and words.left[2:] and nearest(words.keys[0], _CLOCK_COMMANDS, 0.8):
        return
    owners = _take_owners(words, [each.name for each in campaign.faction_sheets])
    workers = _take_owners(words, [who.name for who in campaign.active]) if is_project else []
    # In `a 6 clock for the vault door`, the size is known to be no part of the name.
    if before.keys[-1:] and before.keys[-1].isdigit() and has_own_name:
        words.left.remove(size := before.left[-1])
        words.left.append(size._replace(is_joined=False))
    written = _written(words)
    if not any(letter.isalpha() for letter in written):
        raise unfinished("Give the clock a name.", f"clock Alarm {written or 6}")
    if workers:
        yield from (["clock", "add", *written.split(), f"owner={n}", "--project"] for n in workers)
    elif not owners and (is_project or is_factions):
        yield ["clock", "add", *written.split(), "--project" if is_project else "--faction"]
    elif not owners:
        yield _plain_or_enemy(campaign, written)
    yield from (["faction", "set", owner, f"--clock={written}"] for owner in owners)


def _has_digit(key: str) -> bool:
    return any(letter.isdigit() for letter in key)


def enemy(line: Line, _: None) -> Readings:
    campaign, words = line
    if campaign.fight and words.begins(v.NEW) and (kind := Words(words.left[:2]).which(_ENEMIES)):
        words.take(_ENEMIES[kind])
        yield ["clock", "add", *_written(words).split(), f"--kind={kind}"]


def anything(line: Line, _: None) -> Readings:
    """`add` with no noun: a tier makes it a faction, a size a clock, and else it is a character."""
    campaign, words = line
    if not words.begins(known("add, create", exact="new")) or not words.left:
        return
    if words.keys[0] in ("a", "an") and "".join(words.keys[1:2]) in PLAYBOOKS:
        del words.left[0]
    if words.keys[0] in v.KNOWN and words.left[0].text.islower() and words.keys[0] != "the":
        return
    if words.has(known(exact="tier")):
        yield from _faction(campaign, words)
    elif _is_an_enemy(campaign, _written(words.copy())):
        yield _plain_or_enemy(campaign, _written(words))
    elif words.left[1:] and words.keys[-1] in _READY_OPPONENTS:
        kind = words.left.pop().key
        yield ["npc", "add", words.text(trim=_NAMING), kind]
    elif found := read_character(campaign, Words(words.left)):
        if not any(map(_has_digit, found[2].split())):
            words.left = []
            yield found
        elif words.left[1:] and not any(word.is_signed for word in words.left):
            yield _plain_or_enemy(campaign, _written(words))
