"""What Tab offers."""

from collections.abc import Iterable, Iterator, Sequence

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bstprep.lines.near_misses import FOLLOWERS, subject_of
from bstprep.lines.pending_harm import answers, pending
from bstprep.lines.roll_words import is_dice, targets, vocabulary
from bstprep.lines.short_commands import ON_DRAWN
from bstprep.model.campaign import Campaign, Crew
from bstprep.model.character import Character
from bstprep.model.matching import candidates
from bstprep.model.spelling import fold
from bstprep.play.line_runner import Evening


def _names(campaign: Campaign) -> list[str]:
    things = [*campaign.everyone, *targets(campaign), *campaign.long_clocks]
    return [thing.name for thing in [*things, *campaign.faction_sheets, *campaign.encounters[::-1]]]


def _subjects(campaign: Campaign) -> list[str]:
    """Those that are not characters."""
    things = [*targets(campaign), *campaign.faction_sheets]
    return [*(thing.name for thing in things), "heat", "coin", "rep", "everyone", "add", "remove"]


def offers(evening: Evening, before: Sequence[str], word: str) -> list[str]:
    """What may come after the words `before`."""
    campaign = evening.campaign
    commands = evening.commands.names
    people = [who.name for who in campaign.everyone] if campaign else []
    if not before:
        allowed = (
            {a for who in pending(campaign) for a in answers(campaign, who)} if campaign else set()
        )
        unwanted = {"resist", "armor", "take", "protect", "play"} - allowed
        drawn = ON_DRAWN if evening.table.unsaved.encounter else ()
        return [
            *people,
            *drawn,
            *(_subjects(campaign) if campaign else ()),
            *(name for name in commands if name not in unwanted),
            "quit",
        ]
    first = fold(before[0])
    if word.startswith("-"):
        return evening.commands.flags(before)
    if len(before) == 1 and (under := commands.get(first)):
        return [*under, *(FOLLOWERS[Crew] if first == "crew" else ())]
    if not campaign:
        return []
    if word[:1] in ("+", "^"):
        return people
    if first in commands and (first not in ("roll", "fix") or len(before) == 1):
        return _names(campaign)
    clocks = [clock.name for clock in targets(campaign) if clock.filled < clock.size]
    if word[:1] == "@":
        return clocks
    subject = subject_of(campaign, before)
    followers = FOLLOWERS[type(subject)] if subject and not any(map(is_dice, before)) else ()
    if subject and not isinstance(subject, Character):
        return list(followers)
    harm = [each.name for each in subject.harm] if isinstance(subject, Character) else []
    return [*clocks, *followers, *people, *vocabulary(campaign), *(harm if before[1:] else ())]


def _fitting(word: str, choices: Iterable[str]) -> Iterator[str]:
    return (each for each in dict.fromkeys(choices) if not word or candidates(word, [each]))


class Names(Completer):
    def __init__(self, evening: Evening) -> None:
        self.evening = evening
        # While a question waits, its answers are offered instead.
        self.instead: Sequence[str] | None = None

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if self.instead is not None:
            yield from (Completion(each, -len(typed)) for each in _fitting(typed, self.instead))
            return
        *before, word = typed.split(" ")
        choices = offers(self.evening, [each for each in before if each], word)
        sign = word[:1] if word[:1] in ("+", "^", "@") else ""
        for each in _fitting(word.lstrip('+^@"'), choices):
            text = f'"{sign}{each}"' if " " in each else sign + each
            yield Completion(text, -len(word), display=each)
