"""A roll in few keys, as in `ash 64 desperate knife +vey`."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from bstprep.errors import Malformed, Refused
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.matching import candidates, nearest
from bstprep.model.spelling import fold
from bstprep.model.wording import listed, quoted
from bstprep.model.words import ACTIONS, EFFECTS, POSITIONS, TAXED
from bstprep.rules.dice import Dice, read_dice, spare_dice
from bstprep.rules.fights.roll import Attempt

_FACES = re.compile(r"[0-9,]*[0-9][0-9,]*|crit(ical)?")
_EXTRA = re.compile(r"([-+][0-9])d?")
_POOL = re.compile(r"([0-9]{1,2})d6?")


class Meaning(NamedTuple):
    """One thing that a word can stand for: a field of the attempt, and its value."""

    key: str
    value: Any
    said: str


def _scale(key: str, words: Sequence[str]) -> dict[str, Meaning]:
    return {word: Meaning(key, word, f"{word} {key}") for word in words}


WORDS = {
    **_scale("position", POSITIONS),
    **_scale("effect", EFFECTS),
    "limited": Meaning("effect", "reduced", "reduced effect"),
    "push": Meaning("push", "die", "a push for a die"),
    "push-effect": Meaning("push", "effect", "a push for effect"),
    "push-act": Meaning("push_to_act", True, "a push to act"),
    "bargain": Meaning("bargain", True, "a devil's bargain"),
    "set-up": Meaning("set_up", "effect", "a set-up for effect"),
    "set-up-position": Meaning("set_up", "position", "a set-up for position"),
    "harm": Meaning("harm", ("",), "their harm applying"),
    "no-attack": Meaning("attacks", False, "no attack"),
    "waive": Meaning("waive", TAXED, "waiving the stress"),
}
# These mean the same at every table, whatever its clocks are called.
_LETTERS = {word[0]: WORDS[word] for word in (*POSITIONS, "limited", "standard", "great")}


def rollers(campaign: Campaign, typed: str) -> list[Character]:
    """Who a word could mean. A few letters go to those at hand before anyone else."""
    found = campaign.whom(typed)
    at_hand = campaign.fight.crew if campaign.fight else [who.name for who in campaign.active]
    return [who for who in found if who.name in at_hand] or found


def roller(campaign: Campaign, typed: str) -> Character:
    found = rollers(campaign, typed)
    if len(found) > 1:
        choices = listed((who.name for who in found), "or")
        raise Refused(f"{quoted(typed)} could be {choices}. Type more of the name.")
    return found[0] if found else campaign.who(typed)


def targets(campaign: Campaign) -> Sequence[Clock | LongClock]:
    return [*(campaign.encounter().clocks if campaign.fight else ()), *campaign.long_clocks]


def _clocks(campaign: Campaign, typed: str) -> list[Meaning]:
    """The enemy's clocks come before all others, and open ones before full ones."""
    clocks = targets(campaign)
    enemys = campaign.encounter().clocks if campaign.fight else []
    unbeaten = [clock for clock in enemys if clock.is_open]
    unfilled = [clock for clock in clocks if clock.filled < clock.size]
    whole = [clock for clock in clocks if fold(clock.name) == fold(typed)]
    for among in (whole[:1], unbeaten, enemys, unfilled, clocks):
        if found := candidates(typed, [clock.name for clock in among]):
            return [Meaning("on", among[n].name, f"the clock {among[n].name}") for n in found]
    return []


def vocabulary(campaign: Campaign) -> dict[str, Meaning]:
    """Every word but the names of clocks and characters."""
    names = {action: campaign.action_name(action) for action in ACTIONS}
    actions = {
        fold(name): Meaning("action", key, f"the action {name.title()}")
        for key, name in names.items()
    }
    held = (each.ability for who in campaign.everyone for each in campaign.abilities_of(who))
    called = {
        fold(each.name): Meaning("abilities", (each.name,), f"the ability {each.name}")
        for each in held
        if each.called_dice
    }
    return called | actions | WORDS


def _meanings(campaign: Campaign, word: str) -> list[Meaning]:
    typed = fold(word)
    if typed in _LETTERS:
        return [_LETTERS[typed]]
    if typed[:1] == "@" and typed[1:]:
        return [Meaning("on", word[1:], word)]
    if extra := _EXTRA.fullmatch(typed):
        return [Meaning("extra", int(extra[1]), word)]
    if typed[:1] in ("+", "^") and typed[1:]:
        ally = roller(campaign, word[1:]).name
        return [Meaning("assist" if typed[0] == "+" else "protect", ally, word)]
    letters = re.sub("[- ]", "", typed)
    known = {re.sub("[- ]", "", name): meaning for name, meaning in vocabulary(campaign).items()}
    clocks = _clocks(campaign, word)
    whole = [known[letters]] if letters in known else []
    whole += [clock for clock in clocks if fold(clock.value) == typed]
    begun = [name for name in known if letters and name.startswith(letters)]
    # "pu" is a push, though it begins "push-effect" too.
    shortest = [name for name in begun if not any(name != n and name.startswith(n) for n in begun)]
    return whole or list(dict.fromkeys([*(known[name] for name in shortest), *clocks]))


def is_dice(word: str) -> bool:
    return bool(_FACES.fullmatch(fold(word)) or _POOL.fullmatch(fold(word)))


def _spellings(campaign: Campaign) -> list[str]:
    return [fold(name) for who in campaign.everyone for name in campaign.spellings_of(who)]


def _run_length(words: Sequence[str], names: Sequence[str]) -> int:
    """How many of these words are one name: the whole of it, or else its start."""
    longest = max((len(name.split()) for name in names), default=1)
    for length in range(min(len(words), longest), 1, -1):
        typed = fold(" ".join(words[:length])).lstrip("@+^")
        last = words[length - 1]
        could_begin = len(last) > 1 and not is_dice(last)
        if any(name == typed or (could_begin and name.startswith(typed)) for name in names):
            return length
    return 1


def name_first(campaign: Campaign, words: Sequence[str]) -> tuple[str, list[str]]:
    """The character's name that the words start with, however many it takes, and the rest."""
    length = _run_length(words, _spellings(campaign))
    return " ".join(words[:length]), list(words[length:])


def _pieces(campaign: Campaign, words: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each word with the dice that follow it. Words that spell out one name count as one."""
    waiting = list(words)
    names = [*(fold(clock.name) for clock in targets(campaign)), *_spellings(campaign)]
    while waiting:
        length = 0 if is_dice(waiting[0]) else _run_length(waiting, names)
        word = " ".join(waiting[:length])
        waiting = waiting[length:]
        dice = []
        while waiting and is_dice(waiting[0]):
            dice.append(fold(waiting.pop(0)))
        yield word, dice


def _with_dice(dice: Dice, words: Sequence[str]) -> Dice:
    for word in words:
        if pool := _POOL.fullmatch(word):
            if dice.pool is not None or int(pool[1]) > limits.DICE:
                raise Malformed(f"Give one pool for each character, of {limits.DICE} dice at most.")
            dice = dice._replace(pool=int(pool[1]))
        else:
            dice = dice._replace(rolled=dice.rolled + read_dice(word))
    return dice._replace(rolled=read_dice(",".join(map(str, dice.rolled)))) if dice.rolled else dice


def _two_readings(word: str, readings: Sequence[str]) -> Malformed:
    return Malformed(
        f"{quoted(word)} could be {listed(readings, 'or')}.",
        hint="Type more of it, or put @ before a clock.",
    )


def _unknown(campaign: Campaign, word: str) -> Malformed:
    if allies := rollers(campaign, word):
        name = allies[0].name
        return Malformed(
            f"{quoted(word)} could be {name} helping (+{word}), protecting (^{word}), "
            f"or rolling in a group ({word} 4)."
        )
    close = nearest(word, [*vocabulary(campaign), *(clock.name for clock in targets(campaign))])
    advice = f"Did you mean {close}?" if close else "After the dice come d r c, l s g and a clock."
    return Malformed(f"{quoted(word)} is no clock, action or word of a roll. {advice}")


def _said(attempt: Attempt, meaning: Meaning, earlier: dict[str, Meaning]) -> Attempt:
    if meaning.key == "extra":
        return attempt._replace(
            dice=attempt.dice._replace(extra=attempt.dice.extra + meaning.value)
        )
    if meaning.key == "abilities":
        return attempt._replace(abilities=(*attempt.abilities, *meaning.value))
    other = earlier.setdefault(meaning.key, meaning)
    if meaning.key == "push" and attempt.push not in (None, meaning.value):
        return attempt._replace(push="both")
    if other.value != meaning.value:
        raise Malformed(f"One roll cannot have both {other.said} and {meaning.said}. Keep one.")
    return attempt._replace(**{meaning.key: meaning.value})


def with_words(
    campaign: Campaign, attempt: Attempt, words: Sequence[str], luck: Random, amending: bool = False
) -> Attempt:
    """The attempt with the words laid over it. They may contradict it only when `amending`."""
    name, words = name_first(campaign, [attempt.who, *words])
    attempt = attempt._replace(who=roller(campaign, name).name)
    said = {
        key: Meaning(key, value, f"{value} {key}" if key in ("position", "effect") else str(value))
        for key, usual in Attempt._field_defaults.items()
        if (value := getattr(attempt, key)) != usual and not amending
    }
    for word, dice in _pieces(campaign, words):
        meanings = _meanings(campaign, word) if word else []
        allies = rollers(campaign, word) if word and dice and word[0] not in "@+^" else []
        has_rolled = attempt.dice.stated
        if allies and meanings and not (has_rolled or attempt.action):
            both = [*(f"{who.name} in a group" for who in allies), *(m.said for m in meanings)]
            raise Malformed(
                f"{quoted(word)} could be {listed(both, 'or')}.",
                hint=f"Put {attempt.who}'s own dice first.",
            )
        if word and dice and (allies or has_rolled):
            member = (
                roller(campaign, word).name,
                _with_dice(Dice(spare=spare_dice(luck.random)), dice),
            )
            attempt = attempt._replace(group=(*attempt.group, member))
            continue
        if word and not meanings:
            raise _unknown(campaign, word)
        if len(meanings) > 1:
            raise _two_readings(word, [meaning.said for meaning in meanings])
        for meaning in meanings:
            attempt = _said(attempt, meaning, said)
        attempt = attempt._replace(dice=_with_dice(attempt.dice, dice))
    return attempt


def read_roll(campaign: Campaign, words: Sequence[str], luck: Random) -> Attempt:
    """A character, their dice, and then other words in any order."""
    return with_words(
        campaign, Attempt(words[0], Dice(spare=spare_dice(luck.random))), words[1:], luck
    )
