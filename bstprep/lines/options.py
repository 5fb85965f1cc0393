"""The grammar's readings of a line as calls, and lines that have more than one reading."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bstprep.app.table import Call
from bstprep.errors import UserError
from bstprep.lines import grammar, near_misses
from bstprep.lines import vocabulary as v
from bstprep.lines.choosing import Option, choose, together
from bstprep.lines.command_reader import CommandReader
from bstprep.lines.grammar import Plan
from bstprep.lines.line import Unfinished
from bstprep.lines.roll_words import is_dice, name_first
from bstprep.lines.words import Words, key_of
from bstprep.model.campaign import Campaign
from bstprep.model.spelling import as_typed, fold
from bstprep.model.wording import counted, quoted
from bstprep.rules.fights.attempt import Attempt

# A bare number after these is the dice to roll, and may well be meant as what was rolled.
_POOL_OR_RESULT = ("fortune", "engagement")
_NO_NAME_FOR_HARM = v.Phrases(exact="it, harm, level, the hit")
_SEEDS = 100_000


def _option(reader: CommandReader, plan: Plan) -> Option:
    calls = []
    for words in plan:
        if words[0] == "roll" or words[:2] == ["duel", "reveal"]:
            calls.append(reader.command(words))
            continue
        call = reader.parsed(words)
        if "--seed" in reader.commands.flags(words) and words[0] != "ideas":
            seeded = reader.commands.parse([*words, f"--seed={reader.luck.randrange(_SEEDS)}"])
            call = seeded._replace(said=call.said)
        calls.append(call)
    line = ", then ".join(as_typed(word for word in words if word) for words in plan)
    if not calls[1:]:
        return Option(line, _pool_or_result(reader, plan[0], calls[0], False) or calls[0])
    name = " and ".join(dict.fromkeys(call.name for call in calls))
    return Option(line, Call(name, together, {"calls": calls}, "plays", said=line))


def _plans(campaign: Campaign, words: list[str]) -> list[Plan]:
    """A few letters may begin both a name and a word of the grammar, and so give both."""
    plans = grammar.readings(campaign, words)
    for begun, longer in near_misses.completed(campaign, words):
        # A word that a reading keeps as part of some text was not cut short.
        if any(begun in re.split("[ =]", " ".join(each)) for plan in plans for each in plan):
            break
        try:
            others = grammar.readings(campaign, longer)
        except Unfinished:
            if not plans:
                raise
            continue
        plans += [plan for plan in others if plan not in plans]
    return plans


def _one_of(words: list[str], options: list[Option], usual: str = "") -> Call:
    if not options[1:]:
        return options[0].call
    return Call.of(options[0].call.name, choose, as_typed(words), options, usual)._replace(
        does="plays"
    )


def by_grammar(reader: CommandReader, campaign: Campaign, words: list[str]) -> Call | None:
    options = [_option(reader, plan) for plan in _plans(campaign, words)]
    return _one_of(words, options) if options else None


def roll_or_other(reader: CommandReader, campaign: Campaign, words: list[str], roll: Call) -> Call:
    """A line that reads as a roll, and perhaps as something else too."""
    attempt: Attempt = roll.named["attempt"]
    if not (attempt.dice.stated or attempt.action):
        return by_grammar(reader, campaign, words) or roll
    _, rest = name_first(campaign, words)
    is_in_doubt = key_of(rest[0]) in v.KNOWN or (campaign.downtime and attempt.on)
    # In `vex 2, alarm +2`, the last word is a roll's bonus dice, or ticks on the clock.
    may_end_in_ticks = attempt.on and re.search(", .* [-+][0-9]$", " ".join(words))
    if not may_end_in_ticks and (fold(words[0]) == "roll" or is_dice(rest[0]) or not is_in_doubt):
        return roll
    try:
        plans = grammar.readings(campaign, words)
    except Unfinished:
        return roll
    others = [_option(reader, plan) for plan in plans if plan[-1][0] not in ("roll", "show")]
    if not others:
        return roll
    # A whole word of the grammar is not the first letters of a clock's name.
    clock = Words.of((attempt.on or "").split()).keys
    only_begins_a_clock = any(word.startswith(key_of(rest[0])) for word in clock) and (
        key_of(rest[0]) not in clock and key_of(rest[0]) in v.KNOWN
    )
    if only_begins_a_clock or reader.is_refused(roll):
        return _one_of(words, others)
    as_roll = Option(as_typed(["roll", *words]), roll._replace(said=f"A roll by {attempt.who}"))
    return _one_of(words, [as_roll, *others], f"That was a roll by {attempt.who}.")


def take_or_other(reader: CommandReader, campaign: Campaign, words: list[str], take: Call) -> Call:
    """The words after `take` are the harm's name, but `take harm 2 Stabbed` may mean more."""
    if not Words.of(words[1:3]).has(_NO_NAME_FOR_HARM):
        return take
    with suppress(UserError):
        if others := [_option(reader, plan) for plan in grammar.readings(campaign, words)]:
            named = Option(as_typed(["take", f"--name={' '.join(words[1:])}"]), take)
            usual = f"That named the harm {quoted(' '.join(words[1:]))}."
            is_plain = others[0].call.name == "take" and reader.table.console.follows_up
            return others[0].call if is_plain else _one_of(words, [named, *others], usual)
    return take


def _pool_or_result(
    reader: CommandReader, words: Sequence[str], call: Call, was_released: bool
) -> Call | None:
    if call.name not in _POOL_OR_RESULT or "".join(words[1:2]) not in [*"123456"]:
        return None
    command, number, *rest = words
    pool = counted(int(number), "die", "dice")
    rolled = reader.parsed([command, f"--rolled={number}", *rest])
    options = [
        Option(f"{command} {number}d", call._replace(said=f"bstprep rolls {pool}.")),
        Option(f"{command} rolled {number}", rolled),
    ]
    return _one_of([command, number], options, f"bstprep rolled {pool}." if was_released else "")


def command_or_other(
    reader: CommandReader, campaign: Campaign, words: list[str], call: Call
) -> Call | None:
    """For a command that a GM may well mean otherwise."""
    if call.name != "new" or key_of(words[-1]) not in v.KNOWN:
        return _pool_or_result(reader, [fold(words[0]), *words[1:]], call, True)
    with suppress(UserError):
        if others := [_option(reader, plan) for plan in grammar.readings(campaign, words)]:
            made = f"a new campaign called {words[-1]}"
            as_new = Option(f'new "{words[-1]} "', call._replace(said=f"Start {made}."))
            advice = f"That made {made}, and turned to it."
            return _one_of(words, [as_new, *others], advice)
    return None
