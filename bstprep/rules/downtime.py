"""Downtime activities: projects and faction clocks, reducing heat, training and the rest."""

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model import limits
from bstprep.model.character import Character
from bstprep.model.encounter import LongClock
from bstprep.model.matching import called, fitting, pick
from bstprep.model.spelling import fold
from bstprep.model.wording import counted, listed
from bstprep.model.words import Result
from bstprep.rules.activities import Effort, at_leisure, make_effort, pay_stress, use_activity
from bstprep.rules.crew import Purse, add_heat, pay
from bstprep.rules.defences import granted
from bstprep.rules.dice import Dice
from bstprep.rules.draft import Draft, rule
from bstprep.rules.experience import PLAYBOOK, keep_xp, mark_xp, require_player, track_called
from bstprep.rules.fights.clock_edits import start_long_clock
from bstprep.rules.fights.secrecy import about
from bstprep.rules.fights.tick_tables import downtime_ticks
from bstprep.rules.fights.ticking import tick
from bstprep.rules.phases import open_downtime

_HEAT_CLEARED: dict[Result, int] = {"1-3": 1, "4-5": 2, "6": 3, "critical": 5}
_QUALITY_OVER_TIER: dict[Result, int] = {"1-3": -1, "4-5": 0, "6": 1, "critical": 2}


def _roll_on_clock(
    draft: Draft, who: str, clock: LongClock, effort: Effort, rating: int | None
) -> None:
    if clock.filled == clock.size:
        raise Refused(f"{clock.name} is already full.", hint="Remove it with: bstprep clock remove")
    made, result = make_effort(draft, effort, rating)
    ticks = downtime_ticks(draft.rules, result)
    faction = owner.name if (owner := draft.campaign.owner_of(clock)) else ""
    told = draft.tell(ev.Progress, who=who, ticks=ticks, faction=faction, **about(clock), **made)
    # Scripts read this key even when it is false.
    told["hidden"] = clock.hidden
    tick(draft, clock, ticks)


def _rating(draft: Draft, who: Character, action: str) -> int | None:
    return who.actions[draft.campaign.action(action)] if action else None


def _long_clock(draft: Draft, name: str, size: int | None, owner: str) -> LongClock:
    """The clock with this name. A size starts a new one; a blank owner means a faction's."""
    clocks = draft.campaign.long_clocks
    if size and not called(name, clocks):
        start_long_clock(draft, clock := LongClock(name=name, size=size, owner=owner), not owner)
        return clock
    if not fitting(name, clocks):
        known = f" Under way: {listed(clock.name for clock in clocks)}." if clocks else ""
        raise Refused(f'No clock is called "{name}".{known}', hint="To start it, add --size 8.")
    return pick(name, clocks, "clock")


@rule
def work_on_project(
    draft: Draft, who: str, name: str, effort: Effort, action: str = "", size: int | None = None
) -> None:
    character = at_leisure(draft, who)
    if name:
        clock = _long_clock(draft, name, size, character.name)
    else:
        going = [p for p in draft.campaign.projects if p.filled < p.size]
        own = [p for p in going if fold(p.owner) == fold(character.name)] or going
        if len(own) != 1:
            raise Refused(
                f"There are {counted(len(own), 'project')} under way.",
                hint="Name one, as in: "
                f'bstprep downtime project "{character.name}" "Map the sewers" --size 8',
            )
        clock = own[0]
    _roll_on_clock(draft, character.name, clock, effort, _rating(draft, character, action))
    pay_stress(draft, character, effort)
    use_activity(draft, character, "project", effort)


def roll_for_faction(draft: Draft, clock: LongClock, dice: Dice) -> None:
    """A fortune roll of its owner's tier. It uses nobody's activity."""
    owner = draft.campaign.owner_of(clock)
    _roll_on_clock(draft, "", clock, Effort(dice), owner.tier if owner else None)


@rule
def advance_faction(draft: Draft, name: str, dice: Dice, size: int | None = None) -> None:
    roll_for_faction(draft, _long_clock(draft, name, size, ""), dice)


@rule
def reduce_heat(draft: Draft, who: str, effort: Effort, action: str = "") -> None:
    character = at_leisure(draft, who)
    if draft.campaign.crew.heat == 0:
        raise Refused("The crew has no heat to reduce. Nothing was used up.")
    steps = granted(draft.campaign, character, "heat_steps")
    made, result = make_effort(draft, effort, _rating(draft, character, action), steps=steps)
    draft.tell(ev.LaidLow, who=character.name, cleared=_HEAT_CLEARED[result], **made)
    add_heat(draft, -_HEAT_CLEARED[result], "")
    pay_stress(draft, character, effort)
    use_activity(draft, character, "heat", effort)


def _asset_level(result: Result, coin: int) -> int:
    """Its quality over the crew's tier. A level is 1 coin up to a critical, and 2 past it."""
    to_critical = min(coin, _QUALITY_OVER_TIER["critical"] - _QUALITY_OVER_TIER[result])
    further, spare = divmod(coin - to_critical, 2)
    if spare:
        so_far = f"{to_critical} coin makes it a critical" if to_critical else "It is a critical"
        raise Refused(
            f"{so_far}, and each level past that costs 2 coin. Spend {coin - 1} or {coin + 1}."
        )
    return _QUALITY_OVER_TIER[result] + to_critical + further


@rule
def acquire_asset(draft: Draft, who: str, what: str, effort: Effort) -> None:
    """The roll is the crew's tier, and the result sets the asset's quality against that tier."""
    character = at_leisure(draft, who)
    tier, _ = draft.campaign.tier_and_hold
    steps = granted(draft.campaign, character, "asset_steps")
    made, result = make_effort(draft, effort._replace(coin=0), tier, steps=steps)
    quality = tier + _asset_level(result, effort.coin)
    if effort.coin:
        made["coin"] = effort.coin
        pay(draft, "coin", effort.coin, "a better result")
    what = what or "an asset"
    draft.tell(ev.Acquired, who=character.name, what=what, tier=tier, quality=quality, **made)
    pay_stress(draft, character, effort)
    use_activity(draft, character, "acquire", effort)
    if not draft.campaign.is_npc(character):
        open_downtime(draft).done[-1].notes = f"acquire {what} (quality {quality})"[: limits.TEXT]


@rule
def train(
    draft: Draft, who: str, track: str = PLAYBOOK, pay: Purse | None = None, waive: bool = False
) -> None:
    character = at_leisure(draft, who)
    downtime = open_downtime(draft)
    require_player(draft, character)
    track = track_called(draft.campaign, track)
    if any(done.who == character.name and done.track == track for done in downtime.done):
        raise Refused(
            f"{character.name} has trained {track.title()} already in this downtime. "
            "Pick another track."
        )
    keep_xp(draft)
    draft.tell(ev.Trained, who=character.name, track=track)
    if track in draft.campaign.crew.training:
        mark_xp(draft, character, track, 2, "the crew's training upgrade")
    else:
        mark_xp(draft, character, track, 1, "")
    use_activity(draft, character, "train", Effort(pay=pay, waive=waive))
    downtime.done[-1].track = track


@rule
def other_activity(
    draft: Draft, who: str, what: str, pay: Purse | None = None, waive: bool = False
) -> None:
    character = at_leisure(draft, who)
    if draft.campaign.is_npc(character):
        raise Refused(
            f"{character.name} is the GM's and has no activities.", hint="Use: bstprep note"
        )
    use_activity(draft, character, "other", Effort(pay=pay, waive=waive), what)
