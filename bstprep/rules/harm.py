"""The note card, harm, and the ways to stop it."""

from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model.character import Character, Harm
from bstprep.model.events import (
    ArmorUsed,
    CardTicked,
    HarmEased,
    HarmPending,
    HarmTaken,
    Protected,
    Resisted,
    Treated,
)
from bstprep.model.matching import candidates, pick, unused
from bstprep.model.spelling import fold
from bstprep.model.wording import listed
from bstprep.model.words import CATASTROPHE, HARM_SLOTS, Armor
from bstprep.rules.dice import Dice, throw, unless_doubtful
from bstprep.rules.draft import Draft, rule
from bstprep.rules.stress import mark_stress

CARD_HARM = "Battered"
USUAL_ATTRIBUTE = "prowess"


class Resistance(NamedTuple):
    dice: Dice
    attribute: str = ""
    trauma: str = ""


class Armoring(NamedTuple):
    box: Armor | None = None


Defence = Resistance | Armoring


def has_room(who: Character, level: int) -> bool:
    return level == CATASTROPHE or sum(h.level == level for h in who.harm) < HARM_SLOTS[level]


def harm_called(who: Character, typed: str) -> Harm:
    if not who.harm:
        raise Refused(f"{who.name} has no harm on their sheet.")
    found = [who.harm[n] for n in candidates(typed, [harm.name for harm in who.harm])]
    if len({fold(harm.name) for harm in found}) == 1:
        return found[-1]
    return pick(typed, who.harm, "harm")


def ease(draft: Draft, who: Character, harm: Harm, level: int) -> None:
    """Move harm down to `level`. At 0 it is gone."""
    draft.tell(
        HarmEased(type="harm_eased", who=who.name, name=harm.name, before=harm.level, after=level)
    )
    harm.level = level
    who.harm = [other for other in who.harm if other.level]


def tick_card(draft: Draft, who: Character, ticks: int) -> None:
    """Negative ticks come off the open clock first, then reopen clocks not yet answered."""
    size, before, pending = draft.rules.card_clock, who.ticks, who.pending_harm
    marked = pending * size + before
    who.pending_harm, who.ticks = divmod(max(0, marked + ticks), size)
    draft.tell(
        CardTicked(
            type="card_ticked",
            who=who.name,
            ticks=max(ticks, -marked),
            before=before,
            after=who.ticks,
            size=size,
            filled=who.pending_harm - pending,
        )
    )
    _remind(draft, who)


def _remind(draft: Draft, who: Character) -> None:
    if who.pending_harm:
        draft.tell(HarmPending(type="harm_pending", who=who.name, pending=who.pending_harm))


def _suffer(draft: Draft, who: Character, level: int, name: str) -> None:
    landed = next(row for row in range(level, CATASTROPHE + 1) if has_room(who, row))
    who.harm.append(Harm(level=landed, name=name))
    draft.tell(
        HarmTaken(
            type="harm_taken",
            who=who.name,
            name=who.harm[-1].name,
            level=landed,
            aimed_at=level,
            healing_lost=who.healing,
        )
    )
    who.healing = 0


def _answer_pending(who: Character, otherwise: str) -> None:
    if not who.pending_harm:
        raise Refused(f"{who.name} has no harm pending. {otherwise}")
    who.pending_harm -= 1


def mark_armor(draft: Draft, who: Character, box: Armor | None, against: str) -> None:
    if box and box not in who.armor:
        boxes = ",".join([*who.armor, box])
        raise Refused(
            f'{who.name} has no {box} box. Add it with: bstprep pc set "{who.name}" armor={boxes}'
        )
    if box and box in who.armor_used:
        back = "downtime" if box == "special" else "the next score"
        raise Refused(f"{who.name}'s {box} box is already marked. It comes back with {back}.")
    if not who.armor_left:
        raise Refused(f"{who.name} has no armor left. Resist the harm or take it.")
    box = box or who.armor_left[0]
    who.armor_used.append(box)
    draft.tell(ArmorUsed(type="armor_used", who=who.name, box=box, against=against))


def _defend(draft: Draft, who: Character, defence: Defence, against: str) -> None:
    if isinstance(defence, Armoring):
        mark_armor(draft, who, defence.box, against)
        return
    attribute = defence.attribute or USUAL_ATTRIBUTE
    rating = unless_doubtful(who.attribute(attribute), defence.dice, sure=bool(defence.attribute))
    roll = throw(defence.dice, rating)
    shown = attribute if defence.attribute or not defence.dice.stated else ""
    draft.tell(Resisted(type="resisted", who=who.name, against=against, attribute=shown, roll=roll))
    cost = -1 if roll["result"] == "critical" else 6 - roll["kept"]
    mark_stress(draft, who, cost, "resisting", defence.trauma)


@rule
def take(draft: Draft, who: str, name: str = "", every: bool = False) -> None:
    character = draft.who(who)
    for _ in range(max(1, character.pending_harm if every else 1)):
        _answer_pending(character, "To give harm directly: bstprep harm WHO LEVEL NAME")
        _suffer(draft, character, 1, name or unused(CARD_HARM, (h.name for h in character.harm)))
    _remind(draft, character)


@rule
def stop_pending(draft: Draft, who: str, defence: Defence) -> None:
    character = draft.who(who)
    _answer_pending(
        character, "For harm on the sheet add --harm NAME; for anything else, --other WHAT."
    )
    _defend(draft, character, defence, "")
    _remind(draft, character)


@rule
def stop_other(draft: Draft, who: str, defence: Defence, consequence: str) -> None:
    _defend(draft, draft.who(who), defence, consequence or "a consequence")


@rule
def soften(draft: Draft, who: str, defence: Defence, name: str, avoid: bool = False) -> None:
    """Resist or armor harm that is already on the sheet."""
    character = draft.who(who)
    harm = harm_called(character, name)
    level = 0 if avoid else harm.level - 1
    if level and not has_room(character, level):
        raise Refused(
            f"{character.name} has no free slot at level {level}, so {harm.name} would move "
            "straight back up. Add --avoid to be rid of it altogether."
        )
    _defend(draft, character, defence, harm.name)
    ease(draft, character, harm, level)


@rule
def give_harm(
    draft: Draft,
    who: str,
    level: int,
    name: str,
    defences: tuple[Defence, ...] = (),
    avoid: bool = False,
) -> None:
    character = draft.who(who)
    lowered = level
    for defence in defences:
        if lowered:
            _defend(draft, character, defence, name)
            lowered = 0 if avoid else lowered - 1
    if lowered < level:
        draft.tell(
            HarmEased(type="harm_eased", who=character.name, name=name, before=level, after=lowered)
        )
    if lowered:
        _suffer(draft, character, lowered, name)


@rule
def protect(draft: Draft, who: str, by: str) -> None:
    """Hand one pending harm to a protector."""
    character, protector = draft.who(who), draft.who(by)
    if character is protector:
        raise Refused(f"{character.name} cannot protect themselves. Name an ally after --by.")
    _answer_pending(character, "To shield them from a roll's ticks, add --protect to the roll.")
    protector.pending_harm += 1
    draft.tell(Protected(type="protected", who=character.name, by=protector.name))
    _remind(draft, protector)
    _remind(draft, character)


def mark_treated(draft: Draft, who: Character, harm: list[Harm], wounds: bool) -> bool:
    """Returns whether there was anything left to treat."""
    fresh = [each for each in harm if not each.treated]
    tended = who.wounds if wounds and not who.wounds_treated else 0
    for each in fresh:
        each.treated = True
    who.wounds_treated |= bool(tended)
    if fresh or tended:
        draft.tell(
            Treated(type="treated", who=who.name, harm=[h.name for h in fresh], wounds=tended)
        )
    return bool(fresh or tended)


@rule
def treat(draft: Draft, who: str, name: str = "") -> None:
    patients = draft.some(who, draft.campaign.active)
    seen = [
        mark_treated(draft, each, [harm_called(each, name)] if name else each.harm, not name)
        for each in patients
    ]
    if not any(seen):
        names = listed(each.name for each in patients) or "the crew"
        raise Refused(f"There is no untreated {name or 'harm or wound'} on {names}.")
