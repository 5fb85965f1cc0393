"""Downtime activities and what they cost: vice, projects, faction clocks and the rest."""

from typing import Literal, NamedTuple

from bstprep.errors import Refused
from bstprep.model.campaign import Activity, Deed
from bstprep.model.character import Character
from bstprep.model.encounter import LongClock
from bstprep.model.events import Activity as ActivityUsed
from bstprep.model.events import Paid, Progress, Thrown, Vice
from bstprep.model.matching import candidates, pick
from bstprep.model.spelling import fold
from bstprep.model.wording import counted, listed
from bstprep.model.words import ATTRIBUTES, Result
from bstprep.rules.dice import Dice, lifted, throw, unless_doubtful
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights.clock_edits import start_long_clock
from bstprep.rules.fights.ticking import tick
from bstprep.rules.fights.ticks import downtime_ticks
from bstprep.rules.phases import activities_allowed, open_downtime
from bstprep.rules.stress import mark_stress

Purse = Literal["coin", "rep"]


class Effort(NamedTuple):
    """A downtime roll: its dice, a friend's help, coin spent on it, and how an extra is paid."""

    dice: Dice = Dice()
    helped: bool = False
    coin: int = 0
    pay: Purse | None = None


def _pay(draft: Draft, purse: Purse, amount: int, reason: str) -> None:
    crew = draft.campaign.crew
    held: int | None = getattr(crew, purse)
    if held is not None and held < amount:
        other = " Or pay with --pay rep." if reason == _EXTRA and crew.rep is None else ""
        raise Refused(
            f"{reason.capitalize()} costs {amount} {purse} and the crew has {held}. "
            f"Correct that with: bstprep crew set {purse}=N.{other}"
        )
    left = None if held is None else held - amount
    setattr(crew, purse, left)
    draft.tell(Paid(type="paid", what=purse, amount=amount, left=left, reason=reason))


_EXTRA = "an extra activity"


def at_leisure(draft: Draft, typed: str) -> Character:
    """Someone who can act in this downtime, which starts if it has not."""
    who = draft.who(typed)
    if who.is_retired:
        raise Refused(f"{who.name} has retired and takes no downtime.")
    open_downtime(draft)
    return who


def use_activity(
    draft: Draft, who: Character, deed: Deed, pay: Purse | None, what: str = ""
) -> None:
    downtime, crew = open_downtime(draft), draft.campaign.crew
    if draft.campaign.is_npc(who):
        return
    downtime.done.append(Activity(who=who.name, what=deed, notes=what))
    used = sum(done != "free" for done in downtime.deeds(who.name))
    allowed = activities_allowed(draft)
    draft.tell(
        ActivityUsed(type="activity", who=who.name, what=what or deed, used=used, allowed=allowed)
    )
    if used > allowed:
        _pay(draft, pay or ("rep" if crew.coin == 0 and crew.rep else "coin"), 1, _EXTRA)


def make_effort(
    draft: Draft, effort: Effort, rating: int | None, bonus: int = 0
) -> tuple[Thrown, Result]:
    """The roll, and its result once coin has lifted it."""
    roll = throw(effort.dice, rating, bonus + effort.helped)
    result = lifted(roll["result"], effort.coin)
    if effort.coin:
        _pay(draft, "coin", effort.coin, "a better result")
    return roll, result


@rule
def indulge(draft: Draft, who: str, effort: Effort) -> None:
    character = at_leisure(draft, who)
    lowest = min(map(character.attribute, ATTRIBUTES))
    rating = unless_doubtful(lowest, effort.dice, sure=character.has_actions)
    roll = throw(effort.dice, rating, effort.helped)
    too_much = roll["kept"] > character.stress
    draft.tell(Vice(type="vice", who=character.name, roll=roll, overindulged=too_much))
    mark_stress(draft, character, -roll["kept"], "")
    use_activity(draft, character, "vice", effort.pay)


def _advance(draft: Draft, who: str, clock: LongClock, effort: Effort, rating: int | None) -> None:
    if clock.filled == clock.size:
        raise Refused(f"{clock.name} is already full. Remove it with: bstprep clock remove")
    roll, result = make_effort(draft, effort, rating)
    ticks = downtime_ticks(draft.rules, result)
    draft.tell(
        Progress(
            type="progress", who=who, clock=clock.name, roll=roll, coin=effort.coin, ticks=ticks
        )
    )
    tick(draft, clock, ticks)


def _long_clock(draft: Draft, name: str, size: int | None, owner: str) -> LongClock:
    """The clock with this name. A size starts a new one; a blank owner means a faction's."""
    clocks = draft.campaign.long_clocks
    if size and all(fold(clock.name) != fold(name) for clock in clocks):
        start_long_clock(draft, clock := LongClock(name=name, size=size, owner=owner), not owner)
        return clock
    if not candidates(name, [clock.name for clock in clocks]):
        known = f" Under way: {listed(clock.name for clock in clocks)}." if clocks else ""
        raise Refused(f'No clock is called "{name}". To start it, add --size 8.{known}')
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
                f"There are {counted(len(own), 'project')} under way. Name one, as in: "
                f'bstprep downtime project "{character.name}" "Map the sewers" --size 8'
            )
        clock = own[0]
    _advance(draft, character.name, clock, effort, character.actions[action] if action else None)
    use_activity(draft, character, "project", effort.pay)


@rule
def advance_faction(draft: Draft, name: str, dice: Dice, size: int | None = None) -> None:
    """A fortune roll for a faction's clock. It uses nobody's activity."""
    _advance(draft, "", _long_clock(draft, name, size, ""), Effort(dice), None)


@rule
def other_activity(draft: Draft, who: str, what: str, pay: Purse | None = None) -> None:
    character = at_leisure(draft, who)
    if draft.campaign.is_npc(character):
        raise Refused(f"{character.name} is the GM's and has no activities. Use: bstprep note")
    use_activity(draft, character, "other", pay, what)
