"""Opponents whose clocks are hidden or shown under another name, and so duel under one."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.events import Disguises
from bstprep.model.matching import is_named_in, unused
from bstprep.model.spelling import name_key
from bstprep.rules.duels.goals import held_goal, is_aimed, victim_of, wounding
from bstprep.rules.duels.sides import cast_of

T = TypeVar("T")
# What the players call each opponent, by the name on their sheet.
Masks = Mapping[str, str]

_STRANGER = "A stranger"
# The keys of a duel and of its events that name a character.
_NAMING = ("who", "helps", "opponent", "winner", "winners", "cast", "holder", "victim", "bought_in")


def is_theirs(clock: Clock | LongClock, who: Character) -> bool:
    """Whether they have a name in common, with or without "The"."""
    names = {name_key(name) for name in (clock.name, clock.shown_as) if name}
    return bool(names & {name_key(who.name), name_key(who.alias)})


def _shown_name(campaign: Campaign, who: Character) -> str:
    """Where several clocks are theirs, the fight under way decides."""
    clock: Clock | LongClock | None = campaign.called_clock
    if not (clock and campaign.duel and campaign.duel.opponent == who.name):
        fights = sorted(campaign.encounters, key=campaign.is_being_fought, reverse=True)
        clocks: list[Clock | LongClock] = [each for fight in fights for each in fight.clocks]
        clocks += [each for each in campaign.long_clocks if each.shown_as]
        clock = next((each for each in clocks if is_theirs(each, who)), None)
    return (clock.shown_as or (_STRANGER if clock.hidden else who.name)) if clock else who.name


def masks_of(campaign: Campaign, joining: Sequence[str] = ()) -> dict[str, str]:
    """For the duel's cast and those `joining` it. No two of them end up with one name."""
    present = [*cast_of(campaign), *map(campaign.who, joining)]
    shown = {who.name: _shown_name(campaign, who) for who in present if campaign.is_npc(who)}
    taken = [who.name for who in campaign.characters] + [n for n in shown if shown[n] == n]
    masks: dict[str, str] = {}
    for name in (name for name in shown if shown[name] != name):
        masks[name] = unused(shown[name], [*taken, *masks.values()])
    return masks


def disguises(campaign: Campaign) -> Disguises:
    """For an event, which must keep its secret after the clock has gone."""
    return Disguises(disguises=masks) if (masks := masks_of(campaign)) else Disguises()


def masked(data: T, masks: Masks, keys: Sequence[str] = _NAMING) -> T:
    """A copy of plain data, in which names and goals to wound are changed as `masks` says."""
    goals = {f"wound {name}": f"wound {mask}" for name, mask in masks.items()}

    def copy(value: Any, key: str) -> Any:
        if isinstance(value, dict):
            return {name: copy(part, name) for name, part in value.items()}
        if isinstance(value, list):
            return [copy(part, key) for part in value]
        changes = goals if key == "goal" else masks if key in keys else {}
        return changes.get(value, value)

    return cast(T, copy(data, "")) if masks else data


def in_disguise(campaign: Campaign, masks: Masks) -> Campaign:
    """A copy in which each of them answers to their mask, and to nothing else."""
    npcs = [
        who.model_copy(update={"name": masks[who.name], "alias": ""}) if who.name in masks else who
        for who in campaign.npcs
        if who.name in masks or who.name not in masks.values()
    ]
    if duel := campaign.duel:
        duel = duel.model_copy(update=masked(dict(duel) | {"goal": held_goal(campaign)}, masks))
    return campaign.model_copy(update={"npcs": npcs, "duel": duel})


def discreet_goal(campaign: Campaign, name: str, goal: str, joining: Sequence[str] = ()) -> str:
    """A goal that the GM typed, with real names only where `masked` will find them.

    A player's own words are never changed, since that would tell them that a guess was right.
    """
    masks = masks_of(campaign, joining) if goal else {}
    with suppress(Refused):
        victim = victim_of(campaign, campaign.who(name), goal) if is_aimed(campaign, goal) else None
        if victim and victim.name in masks:
            return wounding(victim)
    for real, mask in masks.items():
        spellings = campaign.spellings_of(campaign.who(real))
        # Of a name such as "Smoke and Mirrors", only the words with capitals can stand for it.
        words = [word for word in " ".join(spellings).split() if word[2:] and word.istitle()]
        own = (word for word in words if not is_named_in(word, f"the {mask}"))
        mention = "|".join(map(re.escape, [*spellings, *own]))
        goal = re.sub(rf"(?i)(?<!\w)(?:the )?(?:{mention})(?!\w)", mask.replace("\\", r"\\"), goal)
    return goal
