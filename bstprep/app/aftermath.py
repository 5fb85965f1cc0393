"""Finding out how a score went, from flags or by asking."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from bstprep.app.asking import Question
from bstprep.app.recording import Move
from bstprep.app.story import moments
from bstprep.app.table import Table
from bstprep.app.typed import read
from bstprep.errors import Malformed
from bstprep.model.campaign import Campaign
from bstprep.model.faction import WAR
from bstprep.model.fields import Kind, Tier, Whole
from bstprep.model.limits import COUNT
from bstprep.model.score import Score
from bstprep.model.spelling import fold
from bstprep.model.wording import counted, quoted
from bstprep.model.words import word
from bstprep.rules.dice import read_dice
from bstprep.rules.scores import EXPOSURES, Aftermath, end_score, target_sheet, usual_status

_CIRCUMSTANCES = {
    "high-profile": "high_profile",
    "hostile": "hostile_turf",
    "killing": "killing",
    "secret": "secret",
}
# How many commands may lie between a tally and the end of its score.
_MOST_SINCE = 50
_NOBODY = "none"
_SECRET = re.compile(r"(?:^|[\s,]+)secret$", re.IGNORECASE)


def read_exposure(typed: str) -> int:
    if re.search("[0-9]", typed):
        return int(read(Whole(0, 99), typed, "Heat"))
    return EXPOSURES[word(typed, tuple(EXPOSURES), "exposure")]


def read_status(typed: str) -> tuple[str, int]:
    """Reads "-2" for the target, and "eel=+1" for any faction."""
    faction, _, change = typed.rpartition("=")
    return faction.strip(), read(Whole(-6, 6), change, "The change in status")


def _last_enemy(campaign: Campaign) -> str:
    """The faction of the latest encounter, if the crew has come to blows with it."""
    if campaign.encounters and any(clock.is_begun for clock in campaign.encounter().clocks):
        enemy = fold(campaign.encounter().faction)
        return next((each.name for each in campaign.faction_sheets if fold(each.name) == enemy), "")
    return ""


def _target(campaign: Campaign, how: Aftermath, typed: str) -> Aftermath:
    name, secret = _SECRET.subn("", typed.strip())
    how = how._replace(secret=how.secret or bool(secret))
    name = name or _last_enemy(campaign)
    if fold(name) in ("", _NOBODY):
        return how
    if tier := re.fullmatch(r"(?:tier\s*)?([0-9]+)", fold(name)):
        return how._replace(tier=read(Tier(), tier[1], "Tier"))
    return how._replace(target=campaign.faction(name).name)


def _number(how: Aftermath, key: str, kind: Kind, typed: str) -> Aftermath:
    return how._replace(**{key: read(kind, typed, key.title())}) if typed.strip() else how


def _heat(how: Aftermath, typed: str) -> Aftermath:
    how = how._replace(exposure=0)
    exposures = []
    plain = re.sub(r"high\s+profile", "high-profile", fold(typed)).replace(
        "hostile turf", "hostile"
    )
    for each in plain.replace(",", " ").split():
        said = each if each[-1].isdigit() else word(each, (*EXPOSURES, *_CIRCUMSTANCES), "word")
        if said in _CIRCUMSTANCES:
            applies: dict[str, Any] = {_CIRCUMSTANCES[said]: True}
            how = how._replace(**applies)
        else:
            exposures.append(read_exposure(said))
    if exposures[1:]:
        raise Malformed(f"{quoted(typed)} has more than one exposure.")
    return how._replace(exposure=sum(exposures))


def _status(campaign: Campaign, how: Aftermath, typed: str) -> Aftermath:
    changes = [read_status(each) for each in typed.split(",") if each.strip()]
    named = ((name and campaign.faction(name).name, change) for name, change in changes)
    return how._replace(status=tuple(named))


def _dice(how: Aftermath, typed: str) -> Aftermath:
    return how._replace(dice=how.dice._replace(rolled=read_dice(typed))) if typed.strip() else how


def ask_about_score(
    campaign: Campaign, given: Aftermath, ask: Callable[[Question[Aftermath]], Aftermath]
) -> Aftermath:
    """Ask for what the flags left out, and only about what the table tracks."""
    # Whatever would refuse the answers does so before the questions.
    end_score(campaign, given._replace(status=()))
    crew = campaign.crew
    factions = [each.name for each in campaign.faction_sheets]
    how = given
    questions = list[str]()

    def put(prompt: str, reader: Callable[[str], Aftermath], *offers: str) -> Aftermath:
        questions.append(prompt)
        return ask(Question(prompt, reader, offers))

    score = campaign.score or Score()
    sheet = target_sheet(campaign)
    if score.target and not how.target and not sheet and not score.job:
        if how.tier is None and crew.rep is not None:
            prompt = f"The tier of {score.target} (Enter for the crew's own)"
            how = put(prompt, partial(_number, how, "tier", Tier()))
    elif (
        not (score.target or how.target) and how.tier is None and (factions or crew.rep is not None)
    ):
        what = "Target: a faction or a tier" if factions else "The target's tier"
        usual = _last_enemy(campaign) or _NOBODY
        prompt = f'{what}, then "secret" if nobody knows (Enter for {usual})'
        how = put(prompt, partial(_target, campaign, how), *factions, "secret", _NOBODY)
    if how.coin is None and crew.coin is not None:
        promised = f"the {score.coin} promised" if score.coin and not how.failed else "none"
        prompt = f"Coin: 2, 4, 6, 8 or 10 and up (Enter for {promised})"
        how = put(prompt, partial(_number, how, "coin", Whole(0, COUNT)))
    if how.exposure is None and crew.heat is not None:
        prompt = "Heat: quiet, contained, loud or wild, then any of high-profile, hostile, killing"
        prompt += ", secret" if score.target else ""
        how = put(prompt, partial(_heat, how), *EXPOSURES, *_CIRCUMSTANCES)
    # A GM who gave every flag wants no questions at all.
    if questions and not how.secret and not how.status:
        events = end_score(campaign, how).events
        for status in [event for event in events if event["type"] == "status"]:
            war = ", which means war" if status["before"] > status["after"] == WAR else ""
            usual = f"{usual_status(score, how):+}{war}"
            prompt = f"Change in status with {status['faction']} (Enter for {usual})"
            how = put(prompt, partial(_status, campaign, how))
    if questions and crew.heat is not None and not how.dice.rolled:
        wanted = end_score(campaign, how).campaign.crew.wanted
        pool = counted(wanted, "die", "dice") if wanted else "2 dice, keeping the lower"
        how = put(f"Entanglement: roll {pool} (Enter to have it rolled)", partial(_dice, how))
    return how


def left_unsettled(table: Table, campaign: Campaign) -> list[Move]:
    """What must come before `score end`, if the last night was tallied without its score."""
    told = (event["type"] for m in islice(moments(table.game), _MOST_SINCE) for event in m.events)
    first = ("tallied", "score_started", "score_ended", "downtime_started")
    if next((kind for kind in told if kind in first), "") != "tallied":
        return []
    from bstprep.rules.prep.keeping import take_up_score
    from bstprep.rules.tally import tally_start

    prepared = [Move.of(take_up_score, each.name) for each in campaign.prepared_scores[-1:]]
    return [Move.of(tally_start), *prepared]
