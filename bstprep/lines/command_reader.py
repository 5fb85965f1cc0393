"""Reading a line as a command or a short roll, which is all that the first releases knew."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bstprep.app.aiming import aimed
from bstprep.app.dry_run import Unforeseeable, rehearse
from bstprep.app.game import Snapshot
from bstprep.app.table import Call, Table
from bstprep.commands import duel_lines, rolls
from bstprep.errors import Malformed, Refused, UserError
from bstprep.lines import short_commands as short
from bstprep.lines.command_line import CommandLine
from bstprep.lines.pending_harm import ANSWERS, as_command
from bstprep.lines.roll_words import read_roll, rollers
from bstprep.model.campaign import Campaign
from bstprep.model.matching import nearest
from bstprep.model.spelling import as_typed, fold
from bstprep.model.wording import quoted
from bstprep.rules.fights.attempt import Attempt


class CommandReader(NamedTuple):
    """`campaign` is the game as it stands, if there is one."""

    table: Table
    campaign: Campaign | None
    commands: CommandLine
    luck: Random

    def parsed(self, words: Sequence[str]) -> Call:
        call = self.commands.parse(words)
        shown = as_typed(word.removesuffix("=") for word in words if word)
        return call._replace(said=f"{shown}: {self.commands.summary(words)}")

    def command(self, words: list[str]) -> Call:
        campaign = self.campaign
        first, *rest = words
        plain = not short.has_options(rest)
        under = self.commands.names[first]
        if first == "play":
            raise Malformed("You are already in play.")
        if campaign and first == "roll" and rest and plain:
            attempt = read_roll(campaign, rest, self.luck)
            if attempt.dice.stated or attempt.action:
                return self._roll(campaign, attempt)
        if campaign and first == "fix" and plain:
            return rolls.fix.call(rest)
        if campaign and first in ANSWERS:
            return self.parsed(as_command(campaign, first, rest))
        if campaign and first == "fight" and short.is_unplanned(campaign, rest, under):
            return self.parsed(short.unplanned_fight(campaign, rest))
        if campaign and plain and words[:2] == ["duel", "reveal"] and rest[1:]:
            return duel_lines.call_for(campaign, rest[1:], self.luck)
        return self.parsed(words)

    def read(self, words: list[str]) -> Call:
        campaign = self.campaign
        names = self.commands.names
        first = fold(words[0]).replace("armour", "armor")
        rest = words[1:]
        is_under = bool(rest) and fold(rest[0]) in names.get(first, ())
        if self.table.unsaved.encounter and first in short.ON_DRAWN and not is_under:
            return short.on_drawn(first, rest)
        unsaved = self.table.unsaved
        if unsaved.score and first in (*short.ON_DRAWN, "save") and not is_under:
            return self.parsed(["prep", first, *rest])
        if not rest and first in [str(n) for n in range(1, len(unsaved.choices) + 1)]:
            return unsaved.choices[int(first) - 1]
        if first in names:
            return self.command([first, *rest])
        if first.startswith("-"):
            return self.parsed(words)
        if not campaign and first == "example":
            return self.parsed(["new", "example", "--example"])
        if campaign and rollers(campaign, words[0]):
            if short.has_options(rest):
                return self.parsed(["roll", *words])
            return self._roll(campaign, read_roll(campaign, words, self.luck))
        if first in short.ON_DRAWN and not rest:
            hint = "Draw one: encounter 2 --boss"
            raise Refused(f"No encounter is waiting to {first}.", hint=hint)
        people = [who.name for who in campaign.everyone] if campaign else []
        close = nearest(words[0], [*people, *names])
        advice = f"Did you mean {close}?" if close else "Type help to see what a line can be."
        raise Malformed(f"{quoted(words[0])} is no character, clock or command.", hint=advice)

    def refusal(self, call: Call) -> UserError | None:
        assert self.campaign
        try:
            rehearse(self.table, call, Snapshot(self.campaign, ""))
        except Unforeseeable:
            return None
        except UserError as refusal:
            return refusal
        return None

    def is_refused(self, call: Call) -> bool:
        return self.refusal(call) is not None

    def _roll(self, campaign: Campaign, attempt: Attempt) -> Call:
        return Call(
            "roll",
            rolls.roll_stated,
            {"attempt": aimed(self.table.game, campaign, attempt)},
            "plays",
        )
