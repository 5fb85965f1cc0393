"""Consequences and a devil's bargain on the spot, and applying one by its number."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated

from bstprep.app.asking import Question
from bstprep.app.prep import waiting
from bstprep.app.prep.stock import stock_in_play
from bstprep.app.reply import Reply
from bstprep.app.story import moments
from bstprep.app.table import Call, Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command
from bstprep.errors import Malformed, Refused
from bstprep.model.campaign import Campaign
from bstprep.model.matching import candidates
from bstprep.model.spelling import fold
from bstprep.model.wording import quoted
from bstprep.model.words import POSITIONS, Position
from bstprep.rules.prep.ideas import Suggestion, apply_idea, suggest
from bstprep.views.ideas import cost_words, ideas_view
from bstprep.views.terminal import Para

_REMEMBERED = 60
# A roll further back than this many commands is no longer the one being talked about.
_SINCE_THE_ROLL = 3
_JOINING_WORDS = ("apply", "use", "take", "for", "on", "to", "at", "position", "bargain", "more")


def _last_roll(table: Table, campaign: Campaign) -> tuple[str, Position]:
    """Who made it, and at what position."""
    for moment in islice(moments(table.game), _SINCE_THE_ROLL):
        for event in moment.events:
            if event["type"] == "roll" and campaign.whom(event["who"]):
                return event["who"], event["position"]
    return "", "risky"


def _number_them(table: Table, offered: Sequence[Suggestion], who: str) -> None:
    """In `play`, a bare number then applies that one."""
    table.unsaved.choices = [
        Call.of("ideas", _apply, offered, index, who)._replace(
            said=f"{each.text} {cost_words(each, who)}"
        )
        for index, each in enumerate(offered)
    ]


def _offer(table: Table, position: Position | None, who: str, seed: int | None) -> Reply:
    """The position and the character are by default those of the last roll."""
    found = table.load_if_any()
    campaign = found or Campaign(name="?")
    roller, rolled_at = _last_roll(table, found) if found else ("", "risky")
    who = campaign.who(who).name if who else roller
    at = position or rolled_at
    seen = waiting.recall(table, found).get("seen", [])
    stock = stock_in_play(table, campaign)
    if seed is None:
        offered = suggest(campaign, stock, at, table.luck.getrandbits(30), seen)
    else:
        offered = suggest(campaign, stock, at, seed)
    shown = [each.idea for each in offered]
    seen = [*(text for text in seen if text not in shown), *shown][-_REMEMBERED:]
    waiting.keep(table, found, ideas=offered, ideas_for=who, seen=seen)
    _number_them(table, offered, who)
    listed = [
        {"number": number, **{k: v for k, v in each._asdict().items() if k != "idea"}}
        for number, each in enumerate(offered, 1)
    ]
    return Reply(
        data=lambda: {"position": at, "who": who, "ideas": listed},
        blocks=lambda: ideas_view(offered, at, who, can_apply=found is not None),
    )


def _victim(table: Table, campaign: Campaign) -> str:
    names = [each.name for each in campaign.active]
    if len(names) == 1:
        return names[0]
    if not table.console.can_ask or not names:
        raise Refused(
            "Nobody has just rolled, so bstprep cannot tell who is hurt.",
            hint="Put their name after the number, as in: bstprep ideas 2 NAME",
        )
    return table.ask(Question("Who is hurt?", lambda typed: campaign.who(typed).name, names))


def _apply(table: Table, offered: Sequence[Suggestion], index: int, who: str) -> Reply:
    """The others stay on offer, because one roll can have several consequences."""
    campaign = table.load()
    idea = offered[index]
    _number_them(table, offered, who)
    if not idea.cost:
        return Reply(blocks=lambda: [Para(f"{idea.text} There is nothing to mark for it.")])
    if idea.cost == "harm":
        from bstprep.rules.harm import give_harm

        done = table.play(give_harm, who or _victim(table, campaign), idea.amount, idea.name)
    else:
        done = table.play(apply_idea, idea)
    return Reply(done.events, blocks=lambda: [Para(idea.text), *done.blocks()], data=done.data)


@command(
    "ideas",
    "ideas words=position? words=who? show? new? take?",
    does="writes",
    menu=menu.EVERY_NIGHT,
)
def ideas(
    table: Table,
    words: Annotated[
        Words, argument("[POSITION | NUMBER] [WHO]", "By default, those of the last roll.")
    ] = None,
    seed: o.Seed = None,
) -> Reply:
    """Offer three consequences and a devil's bargain. A number applies that one.

    bstprep ideas
    bstprep ideas desperate
    """
    number = None
    position = None
    rest = []
    campaign = table.load_if_any() if words else None
    whole_names = {fold(who.name) for who in campaign.everyone} if campaign else set()
    for word in words or ():
        fits = [] if fold(word) in whole_names else candidates(word, POSITIONS)
        if word.isdecimal() and len(word) < 4 and number is None:
            number = int(word)
        elif fits and not position:
            position = POSITIONS[fits[0]]
        elif fold(word) not in _JOINING_WORDS:
            rest.append(word)
    who = " ".join(rest)
    if who and not (campaign and campaign.whom(who)):
        raise Malformed(
            f"{quoted(who)} is no position or character.",
            hint="The positions are controlled, risky and desperate.",
        )
    if number is None:
        return _offer(table, position, who, seed)
    if position:
        raise Malformed("Give a position to get new ideas, or a number to apply one, not both.")
    held = waiting.recall(table, table.load())
    if not (offered := [Suggestion(*each) for each in held.get("ideas", ())]):
        raise Refused("No ideas have been offered yet.", hint="Ask for some with: bstprep ideas")
    if not 1 <= number <= len(offered):
        raise Refused(f"There is no idea {number}. Choose from 1 to {len(offered)}.")
    return _apply(table, offered, number - 1, who or held.get("ideas_for", ""))
