"""Refusing a line, with the nearest one that would work."""

from contextlib import suppress
from typing import NoReturn

from bstprep.errors import Malformed, UserError
from bstprep.lines import near_misses
from bstprep.lines import vocabulary as v
from bstprep.lines.command_reader import CommandReader
from bstprep.lines.line import short, unfinished
from bstprep.lines.night_lines import left_out
from bstprep.lines.options import by_grammar
from bstprep.lines.roll_words import is_dice, rollers
from bstprep.lines.words import Words, key_of
from bstprep.model.campaign import Campaign
from bstprep.model.spelling import as_typed, fold
from bstprep.model.wording import quoted

_SHORTEST_STORY = 3


def _works(reader: CommandReader, campaign: Campaign, words: list[str]) -> bool:
    with suppress(UserError):
        if fold(words[0]) in reader.commands.names or rollers(campaign, words[0]):
            with suppress(UserError):
                if not reader.is_refused(reader.read(words)):
                    return True
        call = by_grammar(reader, campaign, words)
        return bool(call and not reader.is_refused(call))
    return False


def refuse(
    reader: CommandReader, campaign: Campaign, words: list[str], refusal: UserError
) -> NoReturn:
    if on_paper := left_out(Words.of(words)):
        raise on_paper
    if " could be " in refusal.cause:
        raise refusal
    for line in near_misses.mended(campaign, words, list(reader.commands.names)):
        if _works(reader, campaign, line):
            cause = refusal.cause.partition("\n")[0].partition(" Did you mean")[0]
            raise type(refusal)(cause, hint=f"Did you mean: {as_typed(line)}")
    first = fold(words[0])
    is_a_roll = rollers(campaign, first) and any(map(is_dice, words[1:2]))
    if first in reader.commands.names or is_a_roll:
        raise refusal
    cause = f"{quoted(as_typed(words))} is not a line that bstprep knows."
    as_a_note = "To keep it as a note, start it with: note" if words[_SHORTEST_STORY:] else ""
    if thing := near_misses.subject_of(campaign, words):
        examples = f"These are: {near_misses.examples_for(thing)}"
        raise Malformed(cause, hint=f"{examples}. {as_a_note}" if as_a_note else examples)
    if first == "tick" and campaign.long_clocks:
        example = f"tick {short(campaign.long_clocks[0].name)} 2"
        raise unfinished("Say which clock, and by how much.", example)
    if (key_of(first) in v.KNOWN and words[1:]) or as_a_note:
        raise Malformed(cause, hint=f"Type help to see what a line can be. {as_a_note}".strip())
    raise refusal
