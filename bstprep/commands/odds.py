"""The odds of clock fights."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command, flag, ranged, switch
from bstprep.commands.print_options import AlsoOnPaper
from bstprep.errors import Malformed, Refused
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Encounter
from bstprep.model.matching import candidates, pick
from bstprep.model.score import PreparedScore, Score
from bstprep.model.spelling import fold
from bstprep.model.wording import listed, quoted
from bstprep.model.words import EFFECTS, POSITIONS, Effect, Position
from bstprep.odds.battle import USUAL_RISK, Defences, muster, muster_all
from bstprep.odds.harm_odds import outlook_of_all
from bstprep.odds.orders import advise
from bstprep.rules.fights.fight import reset_encounter
from bstprep.rules.prep.plan import fights_of, plan_under_way

MOST_FIGHTS = 8
_MOST_WORDS_IN_A_NAME = 12

_USUAL_PERCENT = round(100 * USUAL_RISK)
_UNMODIFIED = "Before modifiers."
PositionWord = Annotated[Position, o.choice(POSITIONS, "position", _UNMODIFIED, "--position", "-p")]
EffectWord = Annotated[Effect, o.choice(EFFECTS, "effect", _UNMODIFIED, "--effect", "-e")]
Fights = Annotated[
    Words,
    argument(
        "[ENCOUNTER]...", "Several in a row, or a score. By default the fight or score under way."
    ),
]


def read_pools(typed: str | None) -> list[int]:
    pools = [] if typed is None else re.split(r"[\s,]+", typed.strip(" ,"))
    if not all(re.fullmatch("[0-9]{1,2}", pool) and int(pool) <= limits.DICE for pool in pools):
        raise Malformed(
            f"{quoted(typed or '')} is not a list of pools. "
            f"Write numbers from 0 to {limits.DICE}, such as 2,3,1."
        )
    return [int(pool) for pool in pools]


@dataclass
class Rolling:
    """How the crew rolls. What is left out comes from the sheets."""

    pools: Annotated[
        str | None, flag("N,N,...", "A pool each, in file order, or one for all.", "--dice", "-d")
    ] = None
    position: PositionWord = "risky"
    effect: EffectWord = "standard"
    crew: o.Crew = None

    def terms(self) -> tuple[list[int], Position, Effect, Sequence[str]]:
        return read_pools(self.pools), self.position, self.effect, self.crew or ()


def _fights_of(campaign: Campaign, score: Score | PreparedScore) -> list[str]:
    """Of the score under way, a fight that has ended is left out, even with clocks still open."""
    fights = fights_of(campaign, score)
    if not any(score is each for each in campaign.prepared_scores):
        current = campaign.encounter() if campaign.fight else None
        fights = [each for each in fights if each is current or not each.was_fought] or fights
    if fights:
        return [fight.name for fight in fights]
    raise Refused(
        f"{score.name or 'This score'} has no saved fights, so it has no odds.",
        hint="Name the encounters instead: bstprep odds FIRST SECOND",
    )


def _named(campaign: Campaign, typed: str) -> tuple[str, list[str]]:
    """The name of an encounter or a score, and of each fight in it.

    An encounter comes first, unless a score's whole name was typed. "score" is the one under way,
    or else the one prepared last.
    """
    under_way = [campaign.score] if campaign.score and campaign.score.encounters else []
    in_order: list[Score | PreparedScore] = [*campaign.prepared_scores, *under_way]
    scores = {fold(score.name): score for score in in_order}
    encounters = [fold(encounter.name) for encounter in campaign.encounters]
    score = None if fold(typed) in encounters else scores.get(fold(typed))
    if not score and not candidates(typed, encounters):
        if candidates(typed, list(scores)):
            score = pick(typed, list(scores.values()), "score")
        elif fold(typed) == "score" and in_order:
            score = in_order[-1]
    if score:
        return score.name or "This score", _fights_of(campaign, score)
    name = campaign.encounter(typed).name
    return name, [name]


def _spell_one_name(words: Sequence[str], names: Sequence[str]) -> bool:
    each_is_a_name = set(map(fold, words)) <= set(map(fold, names))
    return not each_is_a_name and bool(candidates(" ".join(words), names))


def _chosen(campaign: Campaign, typed: Sequence[str]) -> tuple[str, list[str]]:
    """A title, and the fights in order. Words that together spell one name are that name."""
    if not typed:
        if not campaign.fight and (plan := plan_under_way(campaign)) and plan.fights:
            return plan.score.name, _fights_of(campaign, plan.score)
        name = campaign.encounter().name
        return name, [name]
    known = [encounter.name for encounter in campaign.encounters]
    known += [score.name for score in campaign.prepared_scores]
    known += [campaign.score.name] if campaign.score else []
    found = []
    while typed:
        lengths = range(min(len(typed), _MOST_WORDS_IN_A_NAME), 1, -1)
        words = next((n for n in lengths if _spell_one_name(typed[:n], known)), 1)
        found.append(_named(campaign, " ".join(typed[:words])))
        typed = typed[words:]
    return listed(title for title, _ in found), [name for _, names in found for name in names]


@command(
    "odds",
    "odds encounter=a_fight* pools=dice? position=position? effect=effect? fight? show?",
    does="looks",
    menu=menu.PREPARING,
)
def odds(
    table: Table,
    rolling: Rolling,
    encounter: Fights = None,
    armor: Annotated[bool, switch("They use their armor.", "--armor", "--armour")] = False,
    resist: Annotated[bool, switch("They resist what they dare.")] = False,
    risk: Annotated[
        int, flag("PERCENT", "The chance of trauma they will dare.", min=0, max=100)
    ] = _USUAL_PERCENT,
    best_order: Annotated[bool, switch("Attack the clocks in the order that hurts least.")] = False,
    fresh: Annotated[bool, switch("As if its clocks were all empty.")] = False,
) -> Reply:
    """The exact odds of a fight or a score: its minutes, and its cost in armor and stress.

    Each character rolls their best action, or 2 dice if their sheet has none. Between fights,
    cards, armor, stress and harm carry over. A trigger's heat and text are left to you.

    bstprep odds knife
    bstprep odds knife knife
    bstprep odds knife --dice 2,3,1,2 -p desperate --armor --resist --best-order
    """
    from bstprep.views.odds import advice_words, odds_json, odds_view

    campaign = table.load()
    title, names = _chosen(campaign, encounter or ())
    if len(names) > MOST_FIGHTS:
        raise Refused(
            f"Odds are worked out for {MOST_FIGHTS} fights at most, and that is {len(names)}."
        )
    if title not in names and any(score.name == title for score in campaign.prepared_scores):
        # Starting it will bring the crew's armor back.
        campaign.between_scores = True
    if fresh:
        for name in names:
            campaign = reset_encounter(campaign, name).campaign
        campaign.fight = None
    battles = muster_all(campaign, [campaign.encounter(name) for name in names], *rolling.terms())
    searches = []
    said = []
    for number, battle in enumerate(battles):
        if best_order and battle.clocks:
            searches.append(advice := advise(battle))
            battles[number] = advice.battle
            words = advice_words(advice, battle)
            said.append(f"{names[number]}: {words}" if names[1:] else words)
    seen = outlook_of_all(battles, Defences(armor, resist, risk / 100))

    def data() -> object:
        answer = odds_json(title, seen, names)
        if searches:
            answer["best_order"] = {
                "complete": all(advice.complete for advice in searches),
                "tried": sum(advice.tried for advice in searches),
                "words": " ".join(said),
            }
        return answer

    return Reply(data=data, blocks=lambda: odds_view(title, seen, " ".join(said), names))


@command("balance", does="writes", menu=menu.PREPARING)
def balance(
    table: Table,
    rolling: Rolling,
    also: AlsoOnPaper,
    healer_dice: Annotated[int, ranged(0, 10, "The healer's pool.")] = 2,
) -> Reply:
    """What each tier costs this crew, under each house rule. No campaign is needed.

    bstprep balance
    bstprep balance --dice 3 --pdf balance.pdf
    """
    from bstprep.odds.balance import balance as work_out
    from bstprep.views.balance import balance_json, balance_view

    campaign = table.load_if_any()
    if campaign:
        campaign.fight = None
    report = work_out(muster(campaign, Encounter(name="Any"), *rolling.terms()), healer_dice)
    data = balance_json(report)
    words = balance_view(report)
    if printout := also.printout():
        from bstprep.app.printing.press import Press
        from bstprep.views.paper.pages import balance_page

        press = Press(table, campaign, "Balance", printout)
        printed = press.write("Balance", [balance_page(report)])
        data["file"] = printed.file
        words.append(printed.words)
    return Reply(data=lambda: data, blocks=lambda: words)
