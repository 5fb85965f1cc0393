"""Which clocks are meant when the GM names none. The history is the memory."""

from collections.abc import Iterator
from itertools import islice

from bstprep.app.game import Game
from bstprep.app.renaming import CLOCKS, PEOPLE, renamed_in
from bstprep.model.campaign import Campaign
from bstprep.model.events import Event
from bstprep.rules.fights.roll import Attempt

# Commands to look back over. Both are still instant.
_SEVERAL_ROUNDS = 60
_SEVERAL_NIGHTS = 500


def can_be_attacked(campaign: Campaign, name: str | None) -> bool:
    if not campaign.fight:
        return False
    enemy = campaign.encounter()
    return any(clock.name == name and not enemy.is_locked(clock) for clock in enemy.open_clocks)


def _lately(game: Game, commands: int) -> Iterator[tuple[Event, dict[str, str]]]:
    """The latest events, each with what the characters and clocks renamed since are called now."""
    now: dict[str, str] = {}
    for entry in islice(game.file.history.story(), commands):
        renamed = renamed_in(entry["changes"], (*PEOPLE, *CLOCKS))
        now |= {old: now.get(new, new) for old, new in renamed}
        yield from ((event, now) for event in entry["events"])


def hidden_with_all(game: Game) -> list[str]:
    """The clocks that were last hidden by `hide all`."""
    with_all: dict[str, bool] = {}
    for event, now in _lately(game, _SEVERAL_NIGHTS):
        if event["type"] == "clock_hidden" or event["type"] == "clock_revealed":
            with_all.setdefault(now.get(name := event["clock"], name), bool(event.get("with_all")))
    return [name for name in with_all if with_all[name]]


def _attacks(game: Game) -> Iterator[tuple[list[str], str]]:
    """Who attacked what, from the latest, under the names that they have now."""
    for event, now in _lately(game, _SEVERAL_ROUNDS):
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
    for team, clock in _attacks(game):
        anyones = anyones or clock
        if name in team:
            if can_be_attacked(campaign, clock):
                return attempt._replace(on=clock)
            break
    return attempt._replace(on=anyones) if can_be_attacked(campaign, anyones) else attempt
