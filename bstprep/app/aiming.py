"""Remembering which clock each character is attacking. The history is the memory."""

from collections.abc import Iterable, Iterator
from itertools import islice

from bstprep.app.game import Game
from bstprep.app.renaming import CLOCKS, PEOPLE, renamed_in
from bstprep.model.campaign import Campaign
from bstprep.rules.fights.roll import Attempt
from bstprep.store.history.entries import Entry

# Commands to look back over. It is several rounds, and still instant.
_MEMORY = 60


def can_be_attacked(campaign: Campaign, name: str | None) -> bool:
    if not campaign.fight:
        return False
    enemy = campaign.encounter()
    return any(clock.name == name and not enemy.is_locked(clock) for clock in enemy.open_clocks)


def _attacks(past: Iterable[Entry]) -> Iterator[tuple[list[str], str]]:
    """Who attacked what, from the latest, under the names that they have now."""
    now: dict[str, str] = {}
    for entry in past:
        renamed = renamed_in(entry["changes"], (*PEOPLE, *CLOCKS))
        now |= {old: now.get(new, new) for old, new in renamed}
        for event in entry["events"]:
            if event["type"] in ("fight_started", "encounter_reset"):
                return
            if event["type"] == "roll" and (clock := event["target"]):
                team = [event["who"], *(each["who"] for each in event["group"])]
                yield [now.get(name, name) for name in team], now.get(clock, clock)


def aimed(game: Game, campaign: Campaign, attempt: Attempt) -> Attempt:
    """With no clock named: the one they attacked last, else the one anyone did."""
    if attempt.on is not None or not attempt.attacks or attempt.set_up or not campaign.fight:
        return attempt
    name = campaign.who(attempt.who).name
    anyones = None
    for team, clock in _attacks(islice(game.file.history.story(), _MEMORY)):
        anyones = anyones or clock
        if name in team:
            if can_be_attacked(campaign, clock):
                return attempt._replace(on=clock)
            break
    return attempt._replace(on=anyones) if can_be_attacked(campaign, anyones) else attempt
