"""What a typed line means: a command and its arguments, or a refusal that says why it is none.

A line is read first as a command or a short roll, so that whatever a release accepted keeps its
meaning. If it is neither, or would be refused as one, the grammar of subjects has its turn.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from bstprep.app.prep import score_lines
from bstprep.app.table import Call
from bstprep.commands import rolls
from bstprep.errors import Malformed, NoSuchName, UserError
from bstprep.lines import short_commands as short
from bstprep.lines.command_reader import CommandReader
from bstprep.lines.options import by_grammar, command_or_other, roll_or_other, take_or_other
from bstprep.lines.pending_harm import ANSWERS, pending
from bstprep.lines.refusing import refuse
from bstprep.lines.words import split
from bstprep.model.campaign import Campaign
from bstprep.model.spelling import fold

# Words for the front end itself.
OWN = {"quit": "quit", "exit": "quit", "help": "help", "?": "help", "screen": "screen"}
# Commands newer than short rolls. A character who has one of their names still rolls by it.
_NEWER_COMMANDS = ("flashback", "ideas", "prep", "recap", "help", "entanglement")
# These take any word that they do not understand for a theme or a name.
_LOOSE = ("encounter", "show", "score start", "odds")
_OF_CLOCKS = ("hide", "reveal")
_LOOKING = ("show", "xp", "prep", "log", "recap")


class Own(NamedTuple):
    word: str
    rest: list[str]


def _with_options(reader: CommandReader, campaign: Campaign, words: list[str]) -> Call:
    """A line that is no command may have flags for words, as in `tick alarm --by 2`."""
    try:
        return reader.read(words)
    except UserError:
        if fold(words[0]) in reader.commands.names or words[0].startswith("-"):
            raise
        if call := by_grammar(reader, campaign, [word.removeprefix("--") for word in words]):
            return call
        raise


def _may_be_misread(reader: CommandReader, call: Call) -> bool:
    """When the rules refuse a command that was understood, no other reading is looked for."""
    refusal = reader.refusal(call)
    is_of_its_words = isinstance(refusal, Malformed | NoSuchName)
    return is_of_its_words or (refusal is not None and call.name in ANSWERS)


def read_words(reader: CommandReader, words: list[str]) -> Call:
    campaign = reader.campaign
    if about_a_score := score_lines.as_command(reader.table, campaign, words):
        return reader.parsed(about_a_score)
    if not campaign:
        return reader.read(words)
    if short.has_options(words):
        return _with_options(reader, campaign, words)
    try:
        call = reader.read(words)
    except UserError as refusal:
        if fold(words[0]) in ANSWERS and " could be " in refusal.cause:
            raise
        return by_grammar(reader, campaign, words) or refuse(reader, campaign, words, refusal)
    if call.function is rolls.roll_stated:
        return roll_or_other(reader, campaign, words, call)
    if doubt := command_or_other(reader, campaign, words, call):
        return doubt
    if call.name == "take" and pending(campaign):
        return take_or_other(reader, campaign, words, call)
    if (call.name in ANSWERS and pending(campaign)) or words[0].isdigit():
        return call
    has_filler = call.name in _OF_CLOCKS and not {"the", "clock"}.isdisjoint(words)
    if call.name in _LOOSE or has_filler or _may_be_misread(reader, call):
        with suppress(UserError):
            other = by_grammar(reader, campaign, words)
            changes_instead = call.name == "show" and other and other.name not in _LOOKING
            if other and not changes_instead and not reader.is_refused(other):
                return other
    return call


def read_line(reader: CommandReader, line: str) -> Call | Own | None:
    """None for a blank line or a comment."""
    words = [] if line.lstrip().startswith("#") else split(line)
    is_command = bool(words) and fold(words[0]) == "bstprep"
    if not (words := words[is_command:]):
        return None
    # Chat programs teach people to start a command with a slash.
    words[0] = re.sub("^/(?=[A-Za-z])", "", words[0])
    if fold(words[0]) == "note:":
        words[0] = "note"
    first = fold(words[0])
    if first in OWN and not short.as_roll(reader.campaign, words):
        if OWN[first] == "help" and words[1:]:
            return reader.parsed(["help", *words[1:]])
        return Own(OWN[first], words[1:])
    is_a_name_too = first in reader.commands.names and not is_command
    if is_a_name_too and (who := short.as_roll(reader.campaign, words)):
        if first not in (*_NEWER_COMMANDS, *OWN):
            raise Malformed(
                f"That could be a roll by {who}, or the {first} command.",
                hint='Start the line with "roll" or with "bstprep".',
            )
        words = ["roll", *words]
    return read_words(reader, words)
