"""Forecasting a duel between sides that the GM names, and sizing an opponent to fit."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bstprep.app.game import Game
from bstprep.errors import Malformed, Refused
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.spelling import fold
from bstprep.model.wording import counted, listed, quoted
from bstprep.model.words import TEMPERAMENTS, Ground, word
from bstprep.rules.duels.pools import as_bid
from bstprep.rules.duels.sides import cast_of, ground_of, is_a_whole_name, is_standing, side_called

if TYPE_CHECKING:
    from bstprep.odds.duels.engine import Match

# The first gives chances within one point. The second is within two, for cards and sizing.
DUELS = 10_000
QUICK_DUELS = 2_500
_RIVALS_ON_A_CARD = 4
# Past these limits an opponent's card is printed without odds, so that printing stays quick.
MOST_RIVALS = 8
MOST_CARDS = 12
MOST_PERFECT_CARDS = 3
MOST_PERFECT_POOL = 15


class Party(NamedTuple):
    """One side of a forecast, under the name that it was asked for by."""

    name: str
    members: list[Character]


def party(campaign: Campaign, *typed: str) -> Party:
    """Each is a character, a side's name, or several of those joined by commas."""
    parts = [
        part
        for each in typed
        for part in ([each] if is_a_whole_name(campaign, each) else each.split(","))
        if part.strip()
    ]
    if not parts:
        raise Malformed("A side needs someone on it.", hint="Write names as Ash or Ash,Delvin.")
    names = []
    members = dict[str, Character]()
    for part in parts:
        side = side_called(campaign, part, cast_of(campaign))
        if not side and fold(part) in ("crew", "foes") and not campaign.whom(part):
            raise Refused(f"Nobody on the side {quoted(fold(part))} is fit to fight.")
        found = side or [campaign.who(part)]
        names.append(fold(part) if side else found[0].name)
        members |= {who.name: who for who in found}
    return Party(listed(dict.fromkeys(names)), list(members.values()))


def _with_temperaments(
    campaign: Campaign, parties: Sequence[Party], wishes: Sequence[str]
) -> list[Party]:
    """A wish is WHO=TEMPERAMENT. Those with no name go to the first side, then the second."""
    sides = [Party(name, [who.twin() for who in members]) for name, members in parties]
    present = [who for side in sides for who in side.members]
    unnamed = [each for wish in wishes if "=" not in wish for each in wish.split(",")]
    if len(unnamed) > len(sides):
        raise Malformed("There are only two sides.", hint="Write --temperament master,steady.")
    changes = [(side.members, typed) for side, typed in zip(sides, unnamed, strict=False)]
    for whom, _, typed in (wish.rpartition("=") for wish in wishes if "=" in wish):
        named = {who.name for who in party(campaign, whom).members}
        if not (found := [who for who in present if who.name in named]):
            raise Refused(f"{quoted(whom)} is not in this duel.")
        changes.append((found, typed))
    for members, typed in changes:
        for who in members:
            who.temperament = word(typed, TEMPERAMENTS, "temperament")
    return sides


def match_between(
    game: Game,
    campaign: Campaign,
    parties: Sequence[Party],
    ground: Ground | None = None,
    temperaments: Sequence[str] = (),
) -> "Match":
    """With no ground, that of the duel under way. Someone may face a copy of themselves."""
    from bstprep.odds.duels.engine import Match

    first, second = _with_temperaments(campaign, parties, temperaments)
    ours, theirs = ([who.name for who in side.members] for side in (first, second))
    if ours != theirs and (both := [name for name in ours if name in theirs]):
        raise Refused(f"{listed(both)} cannot be on both sides.")
    for side in (first, second):
        if not any(map(is_standing, side.members)):
            raise Refused(f"With three wounds, {side.name} cannot fight until one mends.")
    where = ground_of(campaign, ground)
    edges = game.library(campaign).edges()
    return Match(campaign, (first.members, second.members), where, edges)


def _rivals_of(campaign: Campaign, opponent: Character) -> list[Character]:
    return [
        who
        for who in campaign.active
        if who.plays_duels
        and is_standing(who)
        and campaign.side_of(who) != campaign.side_of(opponent)
    ]


def _solvers(campaign: Campaign, opponent: Character) -> list[int]:
    """The deepest pool of each `perfect` bidder, whose work grows with it."""
    cast = [opponent, *_rivals_of(campaign, opponent)]
    return [max(as_bid(who.max_humours)) for who in cast if who.temperament == "perfect"]


def _too_slow(campaign: Campaign, opponent: Character, earlier: Sequence[Character] = ()) -> str:
    """Why this opponent's odds would take too long, after the `earlier` cards. Blank if not."""
    pools = _solvers(campaign, opponent)
    if len(_rivals_of(campaign, opponent)) > MOST_RIVALS:
        return f"more than {MOST_RIVALS} characters could face them"
    if max(pools, default=0) > MOST_PERFECT_POOL:
        return f"a perfect bidder has more than {MOST_PERFECT_POOL} of a humour"
    if len(earlier) == MOST_CARDS:
        return f"only {MOST_CARDS} cards at a time get them"
    solvers = sum(len(_solvers(campaign, who)) for who in [*earlier, opponent])
    if pools and solvers > MOST_PERFECT_CARDS:
        return f"only {MOST_PERFECT_CARDS} perfect bidders at a time get them"
    return ""


def cards_with_odds(campaign: Campaign, cast: Sequence[Character]) -> tuple[list[str], list[str]]:
    """The opponents whose cards get odds, and what to tell the GM about the others."""
    chosen: list[Character] = []
    passed_over: dict[str, list[str]] = {}
    for who in cast:
        if why := _too_slow(campaign, who, chosen):
            passed_over.setdefault(why, []).append(who.name)
        else:
            chosen.append(who)
    remarks = []
    for why, names in passed_over.items():
        whose = counted(len(names), "opponent") if names[3:] else listed(names)
        remarks.append(f"No odds are printed for {whose}: {why}. See: bstprep duel odds")
    return [who.name for who in chosen], remarks


def forecast_words(game: Game, campaign: Campaign, opponent: Character) -> str:
    """For an opponent's printed card. Blank if they have nobody to fight, or it would be slow."""
    rivals = _rivals_of(campaign, opponent)
    if not (rivals and is_standing(opponent)) or _too_slow(campaign, opponent):
        return ""

    from bstprep.odds.duels.forecast import forecast_duel
    from bstprep.views.duel_odds import card_words

    alone = [[who] for who in rivals] if 1 < len(rivals) <= _RIVALS_ON_A_CARD else []
    foe = Party(opponent.name, [opponent])
    matches = (match_between(game, campaign, [Party("", side), foe]) for side in [rivals, *alone])
    together, *singly = (forecast_duel(match, QUICK_DUELS, 0) for match in matches)
    return card_words(together, singly)
