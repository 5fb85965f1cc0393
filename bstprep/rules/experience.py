"""XP: marking it, and spending a full track."""

from collections.abc import Sequence
from typing import NamedTuple

from bstprep.errors import Malformed, Refused
from bstprep.model import events as ev
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.character import XP_BOXES, Character
from bstprep.model.matching import candidates, match
from bstprep.model.spelling import fold
from bstprep.model.wording import counted
from bstprep.model.words import ATTRIBUTES
from bstprep.rules.abilities import add_on_top, describe_new, refitting, spelt
from bstprep.rules.draft import Draft, mark, means_all, rule

PLAYBOOK = "playbook"
CREW = "crew"
_MOST_DOTS = 4


class Award(NamedTuple):
    """The track `CREW` is the crew's own."""

    who: str
    amount: int
    track: str = PLAYBOOK


def means_the_crew(campaign: Campaign, typed: str) -> bool:
    """Whether a word is the crew itself. "all" is each of its members."""
    if fold(typed) == CREW:
        return means_all(campaign, typed)
    return bool(typed) and fold(typed) == fold(campaign.crew.name) and not campaign.whom(typed)


def award_for(campaign: Campaign, who: str, amount: int, track: str = "") -> Award:
    """With no track named, the crew marks its own and anyone else their playbook's."""
    if means_the_crew(campaign, who):
        return Award(CREW, amount, track or CREW)
    return Award(who, amount, track or PLAYBOOK)


def _attribute_of(action: str) -> str:
    return next(attribute for attribute, actions in ATTRIBUTES.items() if action in actions)


def track_called(campaign: Campaign, typed: str) -> str:
    """A track, or the attribute of an action."""
    tracks = list(XP_BOXES)
    if not candidates(typed, tracks) and campaign.actions_called(typed):
        return _attribute_of(campaign.action(typed))
    return tracks[match(typed, tracks, "track", Malformed)]


def mark_xp(draft: Draft, who: Character, track: str, amount: int, reason: str) -> None:
    """`track` is an attribute or "playbook".

    Until the table keeps XP, marks are saved but not announced, so none is missing if it starts.
    """
    campaign = draft.campaign
    if campaign.crew.track_xp == "off" or campaign.is_npc(who):
        return
    marked = mark(who.xp, track, amount, who.xp_size[track], limits.POOL)
    quiet = not campaign.tracks_xp
    draft.tell(
        ev.XpMarked, who=who.name, track=track, amount=amount, reason=reason, quiet=quiet, **marked
    )
    _offer_advance(draft, who.name, track, marked)


def _offer_advance(draft: Draft, who: str, track: str, marked: ev.Marked) -> None:
    size = marked["size"]
    if draft.campaign.tracks_xp and marked["after"] // size > marked["before"] // size:
        draft.tell(ev.AdvanceReady, who=who, track=track)


def mark_desperate_xp(draft: Draft, rollers: Sequence[Character], action: str) -> None:
    """With no action named, each mark is kept for its player to place."""
    campaign = draft.campaign
    for who in rollers:
        if action:
            mark_xp(draft, who, _attribute_of(action), 1, "a desperate roll")
        elif campaign.crew.track_xp != "off" and not campaign.is_npc(who):
            who.unplaced_xp = min(who.unplaced_xp + 1, limits.POOL)
            draft.tell(ev.XpKept, who=who.name, unplaced=who.unplaced_xp)


@rule
def place_xp(draft: Draft, who: str, on: str, amount: int = 1) -> None:
    """Move marks that desperate rolls left waiting to an attribute, or an action's attribute."""
    character = draft.who(who)
    track = track_called(draft.campaign, on)
    if not 0 < amount <= character.unplaced_xp:
        raise Refused(
            f"{character.name} has {counted(character.unplaced_xp, 'mark')} of XP to place.",
            hint=f'To mark new XP: bstprep xp "{character.name}" {amount} {track}',
        )
    if track == PLAYBOOK:
        raise Refused("XP for a desperate roll goes on Insight, Prowess or Resolve.")
    keep_xp(draft)
    marked = mark(character.xp, track, amount, character.xp_size[track], limits.POOL)
    character.unplaced_xp = left = character.unplaced_xp - amount
    draft.tell(ev.XpPlaced, who=character.name, track=track, amount=amount, unplaced=left, **marked)
    _offer_advance(draft, character.name, track, marked)


def keep_xp(draft: Draft) -> None:
    """Turn XP on, because a GM who marks some by hand is keeping it."""
    if not draft.campaign.tracks_xp and draft.campaign.crew.track_xp == "auto":
        draft.campaign.crew.track_xp = "on"


def require_player(draft: Draft, who: Character) -> None:
    if draft.campaign.is_npc(who):
        raise Refused(f"{who.name} is the GM's and earns no XP.")


def hand_out(draft: Draft, awards: Sequence[Award], reason: str) -> None:
    campaign = draft.campaign
    for typed, amount, track in awards:
        if campaign.crew.track_xp == "off":
            raise Refused(
                "XP is off in this campaign.", hint="Turn it on with: bstprep crew set track_xp=on"
            )
        keep_xp(draft)
        if track == CREW:
            marked = mark(campaign.crew, "xp", amount, campaign.crew.xp_size, limits.POOL)
            draft.tell(ev.CrewXp, reason=reason, **marked)
            _offer_advance(draft, "", CREW, marked)
            continue
        if not (earners := draft.some(typed, campaign.scoundrels)):
            raise Refused("There is nobody in the crew to earn XP.")
        for who in earners:
            require_player(draft, who)
            mark_xp(draft, who, track_called(campaign, track), amount, reason)


@rule
def award_xp(draft: Draft, award: Award) -> None:
    hand_out(draft, [award], "")


def _spend(who: Character, track: str) -> None:
    if who.xp[track] < (size := who.xp_size[track]):
        raise Refused(f"{who.name}'s {track.title()} track is not full: {who.xp[track]}/{size}.")
    who.xp[track] -= size


def _raise_action(draft: Draft, who: Character, action: str) -> None:
    name = draft.campaign.action_name(action)
    track = _attribute_of(action)
    _spend(who, track)
    if who.actions[action] >= _MOST_DOTS:
        raise Refused(f"{who.name} has {who.actions[action]} dots in {name}. Pick another action.")
    who.actions[action] += 1
    dots = who.actions[action]
    lacks = dots == _MOST_DOTS and not draft.campaign.crew.mastery
    draft.tell(ev.Advanced, who=who.name, track=track, gained=name, dots=dots, needs_mastery=lacks)


def _learn_ability(draft: Draft, who: Character, typed: str) -> None:
    campaign = draft.campaign
    before = who.abilities
    _spend(who, PLAYBOOK)
    new = [name for name in spelt(campaign, [*before, typed], before) if name not in before]
    if not new:
        raise Refused(f"{who.name} has that ability already. Pick another.")
    title = campaign.ability_title(campaign.held(new[0]))
    draft.tell(ev.Advanced, who=who.name, track=PLAYBOOK, gained=title, dots=None)
    with refitting(draft, [who]):
        who.abilities = [*before, *new]
        describe_new(draft, who.name, who.abilities, before, by_hand=False)
        for each in new:
            add_on_top(draft, who, each)


@rule
def spend_advance(draft: Draft, who: str, on: str) -> None:
    """An attribute's track buys a dot in one of its actions, and the playbook's an ability."""
    campaign = draft.campaign
    character = draft.who(who)
    require_player(draft, character)
    actions = campaign.actions_called(on)
    full = character.full_tracks
    named = any(fold(on) in (action, fold(campaign.action_name(action))) for action in actions)
    affordable = any(_attribute_of(action) in full for action in actions)
    if actions and (named or affordable or PLAYBOOK not in full):
        _raise_action(draft, character, campaign.action(on))
    else:
        _learn_ability(draft, character, on)
