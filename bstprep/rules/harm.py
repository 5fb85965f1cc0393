"""Harm and stress that come to a character, and the answers to pending harm."""

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model.character import Character, Harm
from bstprep.model.matching import fitting, pick, unused
from bstprep.model.spelling import fold
from bstprep.model.wording import listed
from bstprep.model.words import CATASTROPHE, HARM_SLOTS
from bstprep.rules.cards import tell_pending
from bstprep.rules.defences import felt_as, put_pending_first
from bstprep.rules.draft import Draft, require_present, rule
from bstprep.rules.fights.restrictions import taxes_on, warn_if_forbidden
from bstprep.rules.fights.rounds import carry_on
from bstprep.rules.resisting import Armoring, Defence, Resistance, avoids_wholly, defend, next_box
from bstprep.rules.stress import StressCost, mark_stress, pay

CARD_HARM = "Battered"


def has_room(who: Character, level: int) -> bool:
    return level == CATASTROPHE or sum(h.level == level for h in who.harm) < HARM_SLOTS[level]


def harm_called(who: Character, typed: str) -> Harm:
    if not who.harm:
        raise Refused(f"{who.name} has no harm on their sheet.")
    found = fitting(typed, who.harm)
    if len({fold(harm.name) for harm in found}) == 1:
        return found[-1]
    return pick(typed, who.harm, "harm")


def ease(draft: Draft, who: Character, harm: Harm, level: int) -> None:
    """Move harm down to `level`. At 0 it is gone."""
    draft.tell(ev.HarmEased, who=who.name, name=harm.name, before=harm.level, after=level)
    harm.level = level
    who.harm = [other for other in who.harm if other.level]


def _row_for(who: Character, level: int) -> int:
    """Harm whose row is full moves up until it finds room."""
    return next(row for row in range(level, CATASTROPHE + 1) if has_room(who, row))


def _suffer(draft: Draft, who: Character, harm: Harm) -> None:
    aimed_at = harm.level
    harm.level = landed = _row_for(who, aimed_at)
    who.harm.append(harm)
    taken = ev.Hurt(name=harm.name, level=landed)
    event = draft.tell(
        ev.HarmTaken, who=who.name, aimed_at=aimed_at, healing_lost=who.healing, **taken
    )
    felt, milder_by = felt_as(draft.campaign, who, landed)
    if milder_by and landed < CATASTROPHE:
        event["felt_as"] = felt
        event["milder_by"] = milder_by
    who.healing_lost = max(who.healing, who.healing_lost) if harm.just_given else 0
    who.healing = 0


def _answer_pending(who: Character, otherwise: str, resisting: bool = False) -> bool:
    """Remove one pending harm, and return whether it was taken on for someone else.

    Such harm is resisted first, because an ability may add a die to that. Otherwise it goes last.
    """
    if not who.pending_harm:
        raise Refused(f"{who.name} has no harm pending.", hint=otherwise)
    for_another = resisting and who.protected_harm > 0
    who.pending_harm -= 1
    who.protected_harm = min(who.protected_harm - (1 if for_another else 0), who.pending_harm)
    return for_another


def _only_once(who: Character, harm: str) -> Refused:
    return Refused(
        f"{who.name} has already resisted {harm}, and one harm is resisted once.",
        hint="Armor can still lower it. To overrule that: bstprep pc harm",
    )


@rule
def take(draft: Draft, who: str, name: str = "", every: bool = False) -> None:
    character = draft.who(who)
    for _ in range(max(1, character.pending_harm if every else 1)):
        _answer_pending(character, "To give harm directly: bstprep harm WHO LEVEL NAME")
        called = name or unused(CARD_HARM, (harm.name for harm in character.harm))
        _suffer(draft, character, Harm(level=1, name=called))
    tell_pending(draft)


@rule
def stop_pending(draft: Draft, who: str, defence: Defence) -> None:
    character = draft.who(who)
    otherwise = "For harm on the sheet add --harm NAME; for anything else, --other WHAT."
    for_another = _answer_pending(character, otherwise, isinstance(defence, Resistance))
    if for_another and isinstance(defence, Resistance):
        defence = defence._replace(protecting=True)
    defend(draft, character, defence, "")
    carry_on(draft)


@rule
def stop_other(draft: Draft, who: str, defence: Defence, consequence: str) -> None:
    require_present(character := draft.who(who))
    if isinstance(defence, Armoring):
        defence = Armoring(defence.box or next_box(draft, character, blow=False))
    defend(draft, character, defence, consequence or "a consequence")
    carry_on(draft)


@rule
def soften(draft: Draft, who: str, defence: Defence, name: str, avoid: bool = False) -> None:
    """Resist or armor harm that is already on the sheet."""
    character = draft.who(who)
    harm = harm_called(character, name)
    if isinstance(defence, Resistance):
        namesakes = [each for each in character.harm if fold(each.name) == fold(harm.name)]
        harm = next((each for each in reversed(namesakes) if not each.resisted), harm)
        if harm.resisted:
            raise _only_once(character, harm.name)
        harm.resisted = True
    avoid = avoid or avoids_wholly(draft.campaign, character, defence)
    # Harm that had to move up is lowered from the level that it was given at.
    level = 0 if avoid else min(harm.just_given or harm.level, harm.level) - 1
    if (row := level and _row_for(character, level)) >= harm.level:
        raise Refused(
            f"{character.name} has no free slot at level {level}, so {harm.name} would move "
            "straight back up.",
            hint="Add --avoid to be rid of it altogether.",
        )
    defend(draft, character, defence, harm.name)
    ease(draft, character, harm, row)
    if harm.just_given:
        harm.just_given = level
        _after_answer(character)
    carry_on(draft)


def _after_answer(who: Character) -> None:
    """Harm that was avoided costs no healing."""
    if not any(harm.just_given for harm in who.harm):
        who.healing = max(who.healing, who.healing_lost)
        who.keep_harm()
    put_pending_first(who)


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
    resistances = [defence for defence in defences if isinstance(defence, Resistance)]
    if len(resistances) > 1:
        raise _only_once(character, name)
    lowered = level
    for defence in defences:
        if lowered:
            defend(draft, character, defence, name)
            avoided = avoid or avoids_wholly(draft.campaign, character, defence)
            lowered = 0 if avoided else lowered - 1
    if lowered < level:
        draft.tell(ev.HarmEased, who=character.name, name=name, before=level, after=lowered)
    if lowered:
        harm = Harm(level=lowered, name=name, resisted=bool(resistances), just_given=lowered)
        _suffer(draft, character, harm)
        if defences:
            _after_answer(character)
    carry_on(draft)


@rule
def protect(draft: Draft, who: str, by: str, waived: bool = False, trauma: str = "") -> None:
    """Hand one pending harm to a protector."""
    character = draft.who(who)
    protector = draft.able(by)
    if character is protector:
        raise Refused(
            f"{character.name} cannot protect themselves.", hint="Name an ally after --by."
        )
    _answer_pending(character, "To shield them from a roll's ticks, add --protect to the roll.")
    warn_if_forbidden(draft, "protect")
    protector.pending_harm += 1
    protector.protected_harm += 1
    draft.tell(ev.Protected, who=character.name, by=protector.name)
    cost = StressCost("protecting", 0, taxes_on(draft.campaign, "protect"))
    pay(draft, protector, [cost.waived(waived)], trauma)
    carry_on(draft)


@rule
def add_stress(draft: Draft, who: str, amount: int, trauma: str = "") -> None:
    for character in draft.some(who, draft.campaign.scoundrels):
        mark_stress(draft, character, amount, "", trauma)
    carry_on(draft)


def mark_treated(draft: Draft, who: Character, harm: list[Harm], wounds: bool) -> bool:
    """Returns whether there was anything left to treat."""
    fresh = [each for each in harm if not each.treated]
    tended = who.wounds if wounds and not who.wounds_treated else 0
    for each in fresh:
        each.treated = True
    who.wounds_treated |= bool(tended)
    if fresh or tended:
        draft.tell(ev.Treated, who=who.name, harm=[h.name for h in fresh], wounds=tended)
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
