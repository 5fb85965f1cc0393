"""Three consequences and a devil's bargain that fit what is happening."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.matching import unused
from bstprep.model.prep_content import Idea, Price
from bstprep.model.spelling import fold
from bstprep.model.words import Position
from bstprep.rules.crew import add_heat
from bstprep.rules.draft import Draft, rule
from bstprep.rules.encounters.deck import luck
from bstprep.rules.prep.harm_names import kinds_of_harm, names_at
from bstprep.rules.prep.leads import sheet_called, unfriendly_clocks
from bstprep.rules.prep.stock import Stock
from bstprep.rules.prep.story import in_turn

_SEVERITY: dict[Position, int] = {"controlled": 1, "risky": 2, "desperate": 3}
NEW_CLOCK_SIZE = 4
# How much rarer an idea for any theme is than one written for this theme or place.
_GENERAL_ODDS = 4
# A GM's own clock with such a name is one that the crew does not want to fill.
_DANGER = re.compile(
    r"\b(alarm|alert|alerted|suspicion|suspicious|danger|patrol|guards?|caught|noticed|discovered"
    r"|discovery|reinforcements|pursuit|trail|fire|collapse|time)\b"
)


class Suggestion(NamedTuple):
    """An idea made definite. `name` is that of the clock or the harm, and `amount` its ticks,
    heat or level. `idea` is its text as it was written, by which a repeat is known.
    """

    text: str
    cost: Price = ""
    amount: int = 0
    name: str = ""
    is_bargain: bool = False
    idea: str = ""


def current_theme(campaign: Campaign) -> str:
    """Blank if neither the fight nor the score says who the enemy is."""
    if campaign.fight and (theme := campaign.encounter().theme):
        return theme
    if not (score := campaign.score):
        return ""
    sheet = sheet_called(campaign, score.target)
    return score.theme or (sheet.theme if sheet else "")


def _dangers(campaign: Campaign, stock: Stock) -> list[LongClock]:
    """The open clocks of this score that count against the crew, with its own danger first."""
    score = campaign.score
    own = fold(score.danger.name) if score and score.danger else ""
    obstacles = {fold(each.name) for each in score.obstacles} if score else set()
    lists = (*(prep.consequences for prep in stock), *(prep.bargains for prep in stock))
    started = {fold(idea.clock) for ideas in lists for idea in ideas}
    found = [
        clock
        for clock in campaign.score_clocks
        if clock.filled < clock.size and (name := fold(clock.name)) not in obstacles
        if name == own or name in started or _DANGER.search(name)
    ]
    return sorted(found, key=lambda clock: fold(clock.name) != own)


def _progress(campaign: Campaign) -> list[Clock | LongClock]:
    """The clocks that the crew is part of the way through."""
    clocks: Sequence[Clock | LongClock] = []
    if campaign.fight:
        clocks = [clock for clock in campaign.encounter().open_clocks if not clock.hidden]
    elif campaign.score:
        obstacles = {fold(each.name) for each in campaign.score.obstacles}
        clocks = [clock for clock in campaign.score_clocks if fold(clock.name) in obstacles]
    return [clock for clock in clocks if 0 < clock.filled < clock.size]


class _Situation:
    def __init__(self, campaign: Campaign, stock: Stock, position: Position, seed: int) -> None:
        self.campaign = campaign
        self.stock = stock
        self.position = position
        self.seed = seed
        self.danger = next(iter(_dangers(campaign, stock)), None)
        self.progress = next(iter(in_turn(_progress(campaign), seed)), None)
        schemes = [clock for clock in unfriendly_clocks(campaign) if not clock.hidden]
        self.scheme = next(iter(in_turn(schemes, seed)), None)

    def _price(self, idea: Idea, severity: int) -> tuple[int, str] | None:
        """Its amount and its name, or None if there is nothing here for it to mark."""
        match idea.cost:
            case "ticks":
                return (severity, self.danger.name) if self.danger else None
            case "setback":
                clock = self.progress
                return (min(severity, clock.filled), clock.name) if clock else None
            case "faction":
                return (1, self.scheme.name) if self.scheme else None
            case "heat":
                return None if self.campaign.crew.heat is None else ((severity + 1) // 2, "")
            case "harm":
                kind = kinds_of_harm(self.stock).get(fold(idea.harm))
                names = in_turn(names_at(kind, severity), self.seed) if kind else []
                return severity, names[0] if names else idea.harm or "Hurt"
            case "clock":
                name = idea.clock or "Trouble"
                is_new = all(fold(name) != fold(c.name) for c in self.campaign.long_clocks)
                return (severity, name) if is_new else None
        return 0, ""

    def fitted(self, idea: Idea, is_bargain: bool) -> Suggestion | None:
        if self.position not in (idea.positions or [self.position]):
            return None
        if idea.in_fight and not self.campaign.fight:
            return None
        # A bargain is the player's choice, so the position does not raise its price.
        price = self._price(idea, 1 if is_bargain else _SEVERITY[self.position])
        if not price:
            return None
        amount, name = price
        text = idea.text.replace("{clock}", name)
        return Suggestion(text, idea.cost, amount, name, is_bargain, idea.text)


def suggest(
    campaign: Campaign, stock: Stock, position: Position, seed: int, seen: Sequence[str] = ()
) -> list[Suggestion]:
    """One presses on a clock, one hurts, and one does something else. The bargain is last.

    `seen` are the ideas that were offered lately, oldest first. They are offered last.
    """
    situation = _Situation(campaign, stock, position, seed)
    place = stock.place_called(campaign.score.place if campaign.score else "")
    recency = {text: number for number, text in enumerate(seen, 1)}

    def ranked(own: Sequence[Idea], general: Sequence[Idea], bargain: bool) -> list[Suggestion]:
        odds = [*((each, 1) for each in own), *((each, _GENERAL_ODDS) for each in general)]
        if campaign.fight and not bargain:
            # The rest are about being noticed, and in a fight it is too late for that.
            odds = [pair for pair in odds if pair[0].in_fight or pair[0].cost == "harm"] or odds
        odds.sort(
            key=lambda pair: (recency.get(pair[0].text, 0), pair[1] * luck(seed, pair[0].text))
        )
        return list(filter(None, (situation.fitted(idea, bargain) for idea, _ in odds)))

    local = [*place.consequences, *stock.own.consequences]
    consequences = ranked(local, stock.general.consequences, bargain=False)
    chosen = list[Suggestion]()

    def choose(costs: Collection[Price]) -> None:
        left = [each for each in consequences if each not in chosen]
        chosen.extend(([each for each in left if each.cost in costs] or left)[:1])

    choose(["ticks" if situation.danger else "clock"])
    choose(["harm"])
    others: list[Price] = ["", "heat", "setback", "faction"]
    choose([*others, "clock"] if situation.danger else others)
    return [*chosen, *ranked(stock.own.bargains, stock.general.bargains, bargain=True)[:1]]


@rule
def apply_idea(draft: Draft, suggestion: Suggestion) -> None:
    """Any but harm, which has a rule of its own."""
    from bstprep.rules.fights.clock_edits import announce_added
    from bstprep.rules.fights.ticking import tick

    campaign = draft.campaign
    name = suggestion.name
    if suggestion.cost == "heat":
        add_heat(
            draft, suggestion.amount, "a bargain" if suggestion.is_bargain else "a consequence"
        )
    elif suggestion.cost == "clock":
        free = unused(name, (clock.name for clock in campaign.long_clocks))
        started = LongClock(name=free, size=NEW_CLOCK_SIZE, filled=suggestion.amount)
        campaign.score_clocks.append(started)
        announce_added(draft, started)
    else:
        is_setback = suggestion.cost == "setback"
        clocks = _progress(campaign) if is_setback else campaign.long_clocks
        if not (found := [clock for clock in clocks if clock.name == name]):
            raise Refused(f"{name} is no longer in play.", hint="Ask again with: bstprep ideas")
        tick(draft, found[0], -suggestion.amount if is_setback else suggestion.amount)
