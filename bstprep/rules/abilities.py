"""Putting special abilities on a sheet and taking them off."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bstprep.model.abilities import Ability, name_and_choice
from bstprep.model.campaign import Campaign
from bstprep.model.character import HEALING_SEGMENTS, STRESS_BOXES, Character
from bstprep.model.events.crew import AbilityGained
from bstprep.model.matching import ambiguous, nearest
from bstprep.model.spelling import fold, fold_key
from bstprep.rules.corrections import amend
from bstprep.rules.draft import Draft


def _spelling(campaign: Campaign, typed: str) -> str:
    """The proper name that a prefix means. An ability that nobody has described is left alone."""
    book = campaign.ability_book
    if whole := [ability for ability in book if fold_key(ability.name) == fold_key(typed)]:
        return whole[0].name
    name, choice = name_and_choice(typed)
    found = [ability for ability in book if fold_key(ability.name) == fold_key(name)]
    found = found or [each for each in book if name and fold(each.name).startswith(fold(name))]
    if found[1:]:
        raise ambiguous(name, [ability.name for ability in found], "ability")
    if not found:
        return typed
    if choice and found[0].leading_costs:
        choice = campaign.action(choice)
    return f"{found[0].name} ({choice})" if choice else found[0].name


def spelt(campaign: Campaign, names: Sequence[str], before: Sequence[str] = ()) -> list[str]:
    """Under their proper names, each once. Those that were there `before` are left as they are."""
    kept: dict[str, str] = {}
    for name in names:
        written = name if name in before else _spelling(campaign, name)
        kept.setdefault(fold(campaign.ability_title(campaign.held(written))), written)
    return list(kept.values())


def _keys_that_include(who: Character, ability: Ability) -> dict[str, int]:
    """The keys that are taken to include this ability already, and what it changes each by."""
    allowed = {
        "max_stress": (ability.stress_boxes, who.max_stress > STRESS_BOXES),
        "healing_size": (-ability.healing_shorter, who.healing_size < HEALING_SEGMENTS),
        "healing_bonus": (ability.recovery_dice, who.healing_bonus > 0),
    }
    return {key: by for key, (by, is_unusual) in allowed.items() if by and is_unusual}


def add_on_top(draft: Draft, who: Character, written: str) -> None:
    """Add a newly earned ability to unusual numbers on the sheet, which cannot include it yet."""
    for key, by in _keys_that_include(who, draft.campaign.held(written).ability).items():
        amend(draft, who, key, max(1, getattr(who, key) + by))


def _take_off(draft: Draft, who: Character, ability: Ability) -> None:
    for key, by in _keys_that_include(who, ability).items():
        nearer = max if by > 0 else min
        amend(draft, who, key, nearer(who.default_of(key), getattr(who, key) - by))


def describe_new(
    draft: Draft, who: str, now: Sequence[str], before: Sequence[str], by_hand: bool = True
) -> None:
    """Say what each new ability does and, if it was typed `by_hand`, which numbers include it."""
    campaign = draft.campaign
    sheet = campaign.who(who) if who and by_hand else None
    for held in (campaign.held(name) for name in now if name not in before):
        close = nearest(held.ability.name, (each.name for each in campaign.ability_book), 0.8)
        draft.tell(
            AbilityGained,
            who=who,
            ability=campaign.ability_title(held),
            text=held.ability.text,
            known=held.known,
            close="" if held.known else close or "",
            needs_action=bool(held.ability.leading_costs and not held.choice),
            included_in=list(_keys_that_include(sheet, held.ability)) if sheet else [],
        )


def _gives_armor(campaign: Campaign, who: Character) -> bool:
    return any(each.gives_armor for each in campaign.powers(who))


@contextmanager
def refitting(draft: Draft, people: Sequence[Character]) -> Iterator[None]:
    """Keep sheets right when the change made inside gives or takes abilities."""
    campaign = draft.campaign
    crews = list(campaign.crew.abilities)
    was = [(who.twin(), _gives_armor(campaign, who), campaign.stress_boxes(who)) for who in people]
    yield
    for who, (old, armored, boxes) in zip(people, was, strict=True):
        if (old.abilities, crews) == (who.abilities, campaign.crew.abilities):
            continue
        kept = [each.name for each in campaign.powers(who)]
        for lost in (campaign.held(name).ability for name in old.abilities):
            if lost.name not in kept:
                _take_off(draft, who, lost)
        if _gives_armor(campaign, who) and "special" not in who.armor:
            who.armor.append("special")
        elif armored and not _gives_armor(campaign, who):
            who.armor = [box for box in who.armor if box != "special"]
            who.armor_used = [box for box in who.armor_used if box != "special"]
        # A shorter track must not be left full, since filling it is what brings a trauma or a cure.
        most = campaign.stress_boxes(who) - 1
        if who.stress == old.stress > most and most + 1 < boxes:
            amend(draft, who, "stress", most)
        most = campaign.healing_segments(who) - 1
        if who.healing == old.healing > most:
            amend(draft, who, "healing", most)
