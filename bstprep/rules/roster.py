"""Adding, correcting and removing characters, and losing one to prison for a time."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model import limits
from bstprep.model.character import MOST_COIN, Character
from bstprep.model.consistency import respell, sheet_faults, strike_out
from bstprep.model.content import Edge, Opponent
from bstprep.model.matching import match, pick
from bstprep.model.spelling import fold, fold_key
from bstprep.model.words import APPROACHES, HUMOURS, UNNAMED, Approach
from bstprep.rules.abilities import describe_new, refitting, spelt
from bstprep.rules.corrections import Setting, correct
from bstprep.rules.draft import Draft, require_free_name, rule
from bstprep.rules.duels.ending import leave_duel
from bstprep.rules.duels.humours import keep_within_maximums
from bstprep.rules.fights.rounds import drop_out
from bstprep.rules.harm import ease, harm_called

Nameable = Literal["trauma", "scar", "standing", "harm"]


def has_usual_spread(who: Character) -> bool:
    """A player's character has a 1, a 2 and a 3, or does not duel at all."""
    return sorted(who.approaches[approach] for approach in APPROACHES) in ([0, 0, 0], [1, 2, 3])


def _proper_gear_names(
    names: list[str], known_before: list[str], edges: Sequence[Edge]
) -> list[str]:
    """Gear and talents under their proper names. Ones already on the sheet are left alone."""
    keys = [fold_key(edge.name).replace("_", " ") for edge in edges]
    try:
        return [
            name
            if name in known_before
            else edges[match(fold_key(name).replace("_", " "), keys, "gear or talent")].name
            for name in names
        ]
    except Refused as error:
        raise Refused(error.cause, hint="To see them, or add your own: bstprep gear") from None


def _remind_of_coin(draft: Draft, who: Character) -> None:
    if who.coin > MOST_COIN:
        draft.tell(ev.TooMuchCoin, who=who.name)


def _apply(
    draft: Draft, who: Character, settings: Sequence[Setting], edges: Sequence[Edge], new: bool
) -> None:
    campaign = draft.campaign
    abilities = who.abilities
    npc = campaign.is_npc(who)
    held = [*who.gear, *who.talents]
    with refitting(draft, [who]):
        spell = {"abilities": partial(spelt, campaign)}
        keys = correct(draft, "" if new else who.name, who, settings, spell)
    if new:
        draft.tell(ev.CharacterAdded, who=who.name, npc=npc)
    describe_new(draft, who.name, who.abilities, abilities)
    who.gear = _proper_gear_names(who.gear, held, edges)
    who.talents = _proper_gear_names(who.talents, held, edges)
    if not npc and keys & {f"approaches.{a}" for a in APPROACHES} and not has_usual_spread(who):
        raise Refused(
            "A player's character spreads 1, 2 and 3 over the approaches, "
            "as in: power=3 technique=2 cunning=1"
        )
    for humour in HUMOURS:
        pool = f"humours.{humour}" in keys
        most = f"max_humours.{humour}" in keys
        over = who.humours[humour] > draft.campaign.fullest(who, humour)
        if pool and not most and npc and (new or over):
            who.max_humours[humour] = who.humours[humour]
        if new and not pool:
            who.humours[humour] = draft.campaign.fullest(who, humour)
    if not any(key.startswith("humours.") for key in keys):
        keep_within_maximums(draft, who)
    if "armor_used" not in keys:
        who.armor_used = [box for box in who.armor_used if box in campaign.armor_boxes(who)]
    if "coin" in keys:
        _remind_of_coin(draft, who)
    who.wounds_treated &= who.wounds > 0
    require_free_name(who, draft.campaign.everyone, "a character")
    # The file's own check cannot see what abilities add and take away.
    for (key, *_), message in sheet_faults(campaign, who):
        if key in keys:
            raise Refused(f"Nothing was changed. {key}: {message}")


def _modelled_on(name: str, opponent: Opponent, best: Approach | None) -> Character:
    who = Character(name=name, temperament=opponent.temperament, notes=opponent.text)
    ratings = [opponent.approaches[approach] for approach in APPROACHES]
    # Turning the ratings round keeps their shape while moving the highest to `best`.
    turn = ratings.index(max(ratings)) - APPROACHES.index(best) if best else 0
    for n, (approach, humour) in enumerate(zip(APPROACHES, HUMOURS, strict=True)):
        who.approaches[approach] = ratings[(n + turn) % 3]
        who.max_humours[humour] = opponent.humours[HUMOURS[(n + turn) % 3]]
    return who


@rule
def add_character(
    draft: Draft,
    name: str,
    settings: Sequence[Setting] = (),
    edges: Sequence[Edge] = (),
    opponent: Opponent | None = None,
    best: Approach | None = None,
) -> None:
    """A player's character, or with `opponent` one of the GM's."""
    people = draft.campaign.npcs if opponent else draft.campaign.characters
    if len(people) >= limits.CHARACTERS:
        raise Refused(f"The limit is {limits.CHARACTERS} characters. Remove one first.")
    people.append(who := _modelled_on(name, opponent, best) if opponent else Character(name=name))
    require_free_name(who, draft.campaign.everyone, "a character")
    _apply(draft, who, settings, edges, new=True)


@rule
def set_character(
    draft: Draft, who: str, settings: Sequence[Setting], edges: Sequence[Edge] = ()
) -> None:
    character = draft.who(who)
    was = character.name
    _apply(draft, character, settings, edges, new=False)
    if character.name != was:
        respell(draft.campaign, {fold(was): character.name})
        for project in draft.campaign.projects:
            project.owner = character.name if fold(project.owner) == fold(was) else project.owner
        draft.tell(ev.Renamed, who=character.name, was=was)
    if not character.is_active:
        drop_out(draft, character)


@rule
def withdraw_stash(draft: Draft, who: str, taken: int) -> None:
    character = draft.who(who)
    if taken > character.stash:
        raise Refused(f"{character.name} has {character.stash} in their stash.")
    if taken % 2:
        raise Refused("Each coin takes 2 from the stash, so take an even number.")
    character.stash -= taken
    character.coin += taken // 2
    draft.tell(
        ev.Withdrew, who=character.name, taken=taken, stash=character.stash, coin=character.coin
    )
    _remind_of_coin(draft, character)


@rule
def remove_character(draft: Draft, who: str, npc: bool = False) -> None:
    campaign = draft.campaign
    people = campaign.npcs if npc else campaign.characters
    meant = [each for each in campaign.whom(who) if campaign.is_npc(each) == npc]
    kind = "GM character" if npc else "player's character"
    character = meant[0] if len(meant) == 1 else pick(who, people, kind)
    name = character.name
    drop_out(draft, character)
    leave_duel(campaign, name)
    people.remove(character)
    strike_out(campaign, name)
    draft.tell(ev.CharacterRemoved, who=name)


@rule
def set_harm(
    draft: Draft, who: str, name: str, settings: Sequence[Setting], remove: bool = False
) -> None:
    character = draft.who(who)
    harm = harm_called(character, name)
    if remove:
        ease(draft, character, harm, 0)
    else:
        correct(draft, f"{character.name}'s {harm.name}", harm, settings)


@rule
def give_name(draft: Draft, who: str, what: Nameable, name: str) -> None:
    """Name the first trauma, scar or lost standing still unnamed, or else rename the latest."""
    character = draft.who(who)
    names = {
        "trauma": character.trauma,
        "scar": character.scars,
        "standing": character.lost_reputation,
        "harm": [harm.name for harm in character.harm],
    }[what]
    if not names:
        raise Refused(f"{character.name} has no {what.replace('standing', 'lost standing')} yet.")
    at = names.index(UNNAMED) if UNNAMED in names else -1
    names[at] = name
    if what == "harm":
        character.harm[at].name = name
    draft.tell(ev.NameGiven, who=character.name, what=what, name=name)


@rule
def go_to_prison(draft: Draft, who: str = "") -> None:
    """Someone takes the fall for the crew. They need not have a sheet."""
    campaign = draft.campaign
    crew = campaign.crew
    prisoner = campaign.who(who) if campaign.whom(who) else None
    if prisoner and prisoner.away:
        raise Refused(f"{prisoner.name} is away already.")
    if not (prisoner or crew.wanted or crew.heat):
        raise Refused("The crew has no wanted level and no heat, so prison would clear nothing.")
    wanted = max(0, crew.wanted - 1)
    draft.tell(
        ev.Imprisoned,
        who=prisoner.name if prisoner else who,
        wanted_before=crew.wanted,
        wanted=wanted,
        heat_cleared=crew.heat or 0,
        away=bool(prisoner),
    )
    crew.wanted = wanted
    if crew.heat:
        crew.heat = 0
    if prisoner:
        prisoner.away = True
        drop_out(draft, prisoner)
        leave_duel(campaign, prisoner.name)


@rule
def release(draft: Draft, who: str) -> None:
    character = draft.who(who)
    if not character.away:
        raise Refused(f"{character.name} is not away.")
    character.away = False
    draft.tell(ev.Released, who=character.name)
