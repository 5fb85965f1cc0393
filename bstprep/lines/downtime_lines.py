"""A character's downtime activities, such as `vex vice 4` and `nyra project mask 5`."""

import re

from bstprep.lines import vocabulary as v
from bstprep.lines.character_lines import dice_flags, take_action, take_track
from bstprep.lines.line import Line, Reading, Readings, short, unfinished
from bstprep.lines.roll_words import is_dice
from bstprep.lines.subjects import take_name
from bstprep.lines.vocabulary import Phrases, known
from bstprep.lines.words import Words
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.rules.downtime_left import can_rest

_INDULGE = known("indulge, party, carouse, drink, gamble")
_VICE = known("vice")
_OVERINDULGE = known("overindulge, overindulgence, over-indulge")
_EXCESSES = {
    "entanglement": known("entanglement, trouble, attract trouble"),
    "heat": known("heat, brag"),
    "away": known("vanish, disappear", exact="away, lost, weeks away"),
    "purveyor": known("purveyor", exact="tapped, lost purveyor, cut off"),
}
_WORK = known("work, continue, progress, build, research")
_ACQUIRE = known("acquire, buy, obtain, borrow, procure, asset, get an asset, get asset")
_TRAIN = known("train, practice, practise")
_LIE_LOW = known("lay low, lie low, cool off", exact="laid low")
_HEAT = known(exact="heat")
_MEND = known("mend")
_OTHER = known("activity", exact="other")
_HEALER = known(exact="healer, by, with, from, via, using, at")
_ANY_DOCTOR = "a doctor"
_USUAL_PROJECT = 8
_FLAGS = {
    "--friend": known("friend, contact", exact="friend's help, friend helps, helped, help"),
    "--push": known("push"),
    "--waive": known("waive"),
    "--pay=rep": known("pay rep, pay with rep, spend rep, spend 1 rep, pay 1 rep"),
}
_COIN = known("coin")
_SPENDING = known("spend, pay", exact="spent, paid, plus")
_ROUND_DICE = v.ROLL | known(exact="got, gets, result")


def _coin(words: Words) -> list[str]:
    """A number beside the word is coin only if the roll has another, or it is being spent."""
    if not (place := words.find(_COIN)):
        return []
    is_spent = words.has(_SPENDING)
    numbers = [n for n, word in enumerate(words.left) if word.number is not None]
    beside = [n for n in (place.stop, place.start - 1) if n in numbers]
    is_amount = beside and (is_spent or numbers[1:] or words.left[beside[0]].is_signed)
    amount = words.left.pop(beside[0]).number if is_amount else 1
    words.take(_COIN)
    words.drop(_SPENDING)
    return [f"--coin={abs(amount or 0)}"]


def _effort(words: Words, with_coin: bool = True) -> list[str]:
    """Take the dice and whatever else goes into a downtime roll, as flags."""
    flags = []
    while flag := words.which(_FLAGS):
        flags.append(flag)
    flags += _coin(words) if with_coin else []
    for word in list(words.left):
        if re.fullmatch(r"[-+][0-9]d", word.key):
            words.left.remove(word)
            flags.append(f"--bonus={word.key}")
        elif word.key in ("dice", "die") and (place := words.left.index(word)):
            pool = words.left[place - 1]
            words.left[place - 1 : place + 1] = [pool._replace(key=f"{pool.key}d")]
    words.drop(_ROUND_DICE)
    return [*flags, *dice_flags(words.dice())]


def _has_dice(flags: list[str]) -> bool:
    return any(flag.startswith(("--rolled", "--dice")) for flag in flags)


def _action(campaign: Campaign, words: Words, flags: list[str]) -> list[str]:
    action = take_action(campaign, words)
    has_pool = any(flag.startswith("--dice") for flag in flags)
    return [f"--action={action}"] if action and not has_pool else []


def vice(line: Line, who: Character) -> Readings:
    words = line.words
    is_indulging = words.begins(_INDULGE)
    if not (words.drop(_VICE) or is_indulging) or words.has(v.SHOW | v.SET):
        return
    # "clears 4 stress" says what the roll does.
    words.drop(known("clear, stress"))
    flags = _effort(words, with_coin=False)
    if is_indulging or _has_dice(flags) or (line.campaign.downtime and words.is_spent):
        take_name(words, [who.vice])
        yield ["downtime", "vice", who.name, *flags]


def overindulge(line: Line, who: Character) -> Readings:
    words = line.words
    downtime = line.campaign.downtime
    is_owed = bool(downtime and who.name in downtime.overindulged)
    if not (words.take(_OVERINDULGE) or is_owed):
        return
    if choice := words.which(_EXCESSES):
        words.drop(known("pick, choose, take"))
        dice = dice_flags(words.dice()) if choice == "entanglement" else []
        yield ["downtime", "overindulge", who.name, choice, *dice]
    elif words.is_spent:
        cause = "Pick entanglement, heat, away or purveyor."
        raise unfinished(cause, f"{short(who.name)} overindulge heat")


def _with_a_crewmate(
    who: Character, other: Character, is_patient: bool, flags: Reading
) -> Readings:
    """In `moth heals vex` either could be the patient, unless only one of them is hurt."""
    pairs = [(who, other)] if is_patient else [(who, other), (other, who)]
    for patient, healer in [pair for pair in pairs if pair[0].harm] or pairs[:1]:
        yield ["downtime", "recover", patient.name, f"--healer={healer.name}", *flags]


def recover(line: Line, who: Character) -> Readings:
    campaign, words = line
    names_a_doctor = words.has(v.SEE_A_DOCTOR)
    is_free = words.drop(v.FREE)
    is_alone = words.drop(known("tough it out", exact="alone"))
    # Treatment that is rolled for is a recovery, and `treat` alone only marks the harm.
    is_treating = bool(campaign.downtime and words.copy().dice()) and words.drop(Phrases("treat"))
    if not (words.drop(v.RECOVER | v.HEAL) or is_free or is_alone or is_treating):
        return
    is_a_change = any(word.is_signed for word in words.left) and not words.has(_COIN)
    if is_a_change or words.has(v.SET | Phrases(exact="to, tick, ticks")):
        return
    words.drop(known("take, use, harm, clock, activity"))
    flags = _effort(words)
    is_patient = words.drop(_HEALER)
    if words.drop(Phrases(exact="self, herself, himself, themselves")):
        yield ["downtime", "recover", who.name, f"--healer={who.name}", *flags]
        return
    healer = words.text() or (_ANY_DOCTOR if names_a_doctor else "")
    if take_name(Words.of(healer.split()), [harm.name for harm in who.harm]):
        healer = ""
    if Words.of(healer.split()).has(known("stress, wound, blood, sweat, tear, heat")):
        return
    if len(crewmates := campaign.whom(healer) if healer else []) == 1:
        yield from _with_a_crewmate(who, crewmates[0], is_patient, flags)
    elif healer:
        yield ["downtime", "recover", who.name, f"--healer={healer}", *flags]
    elif is_free or (can_rest(campaign, who) and not is_alone):
        yield ["downtime", "recover", who.name, "--free", *flags]
    else:
        yield ["downtime", "recover", who.name, *flags]


def _new_project(line: Line, who: Character, is_called_new: bool) -> Readings:
    words = line.words
    words.drop(v.CLOCK | known("segment, size"))
    numbers = [word for word in words.left[-2:] if word.key.isdigit()]
    sizes = [word for word in numbers if 2 <= int(word.key[:3]) <= limits.SEGMENTS]
    size = None
    if sizes and (numbers[1:] or is_called_new or int(sizes[0].key) > 6):
        size = sizes[0].key
        words.left.remove(sizes[0])
    flags = _effort(words)
    name = words.text()
    if not name:
        raise unfinished("Give the project a name.", f"{short(who.name)} project Map the sewers 8")
    start = ["clock", "add", name, f"owner={who.name}", "--project"]
    work = ["downtime", "project", who.name, name, f"--size={size or _USUAL_PROJECT}", *flags]
    if not _has_dice(flags):
        yield [*start, f"size={size or _USUAL_PROJECT}"]
        return
    yield work
    if sizes and not size:
        yield [*start, f"size={sizes[0].key}"]


def project(line: Line, who: Character) -> Readings:
    campaign, words = line
    is_called_new = words.begins(v.NEW)
    is_project = words.begins(v.PROJECT, after=_WORK)
    if not (words.begins(_WORK) or is_project) or not (is_project or campaign.projects):
        return
    known_words = words.copy()
    flags = _effort(known_words)
    flags += _action(campaign, known_words, flags)
    names = take_name(known_words, [clock.name for clock in campaign.projects])
    known_words.drop(v.PROJECT)
    if known_words.is_spent and not is_called_new:
        words.left = []
        if not _has_dice(flags) and not any(flag.startswith("--action") for flag in flags):
            named = short(names[0]) + " " if names else ""
            cause = f"Add what {who.name} rolled, or an action to have it rolled."
            raise unfinished(cause, f"{short(who.name)} project {named}5")
        yield from (["downtime", "project", who.name, name, *flags] for name in names or [""])
    elif is_project and (is_called_new or not names):
        yield from _new_project(line, who, is_called_new)


def project_by_name(line: Line, who: Character) -> Readings:
    """In downtime, `nyra mask 5`."""
    campaign, words = line
    if campaign.downtime:
        flags = _effort(words)
        flags += _action(campaign, words, flags)
        for name in take_name(words, [clock.name for clock in campaign.projects]):
            if flags:
                yield ["downtime", "project", who.name, name, *flags]


def acquire(line: Line, who: Character) -> Readings:
    words = line.words
    is_got = line.campaign.downtime and words.keys[:2] in (["gets", "a"], ["gets", "an"])
    if words.begins(_ACQUIRE) or (is_got and any(map(is_dice, words.keys)) and words.take(v.UP)):
        words.begins(known("asset"))
        # "2 horses" is what they get, and only a roll at the end is dice.
        count = [words.left.pop(0)] if sum(w.number is not None for w in words.left) > 1 else []
        flags = _effort(words)
        words.left[:0] = count
        what = words.text(trim=Phrases(exact="and, with, -, :, for, on"))
        yield ["downtime", "acquire", who.name, *([what] if what else []), *flags]


def train(line: Line, who: Character) -> Readings:
    words = line.words
    if words.drop(_TRAIN):
        words.drop(known("track", exact="xp"))
        pay = ["--pay=rep"] if words.take(_FLAGS["--pay=rep"]) else []
        yield ["downtime", "train", who.name, take_track(line.campaign, words) or "playbook", *pay]


def reduce_heat(line: Line, who: Character) -> Readings:
    campaign, words = line
    is_activity = words.drop(_LIE_LOW)
    if not (words.drop(_HEAT) or is_activity):
        return
    if any(word.is_signed for word in words.left) or words.has(Phrases(exact="by")):
        yield ["crew", "set", words.change().setting("heat")]
        return
    is_activity = words.drop(v.DOWN) or is_activity or bool(campaign.downtime)
    flags = _effort(words)
    flags += _action(campaign, words, flags)
    if not flags:
        cause = f"Add what {who.name} rolled, or an action to have it rolled."
        raise unfinished(cause, f"{short(who.name)} heat 4")
    yield ["downtime", "heat", who.name, *flags]
    if not is_activity and (number := re.fullmatch("--rolled=([0-9])", flags[0])):
        yield ["crew", "set", f"heat+={number[1]}"]


def mend(line: Line, who: Character) -> Readings:
    words = line.words
    is_of_wounds = words.has(v.HEAL | v.RECOVER) and words.has(known("wound"))
    if words.drop(_MEND) or is_of_wounds:
        words.drop(v.HEAL | v.RECOVER | _HEALER | known("wound"))
        flags = _effort(words)
        healer = words.text()
        yield ["downtime", "mend", who.name, *([f"--healer={healer}"] if healer else []), *flags]


def pay_for_more(line: Line, who: Character) -> Readings:
    words = line.words
    if words.has(known(exact="extra, another, third, more")) and words.has(v.ACTIVITY):
        words.left = []
        cause = "Just enter the activity. One past the limit costs 1 coin, which is taken then."
        raise unfinished(cause, f"{short(who.name)} train prowess")
    yield from ()


def other(line: Line, who: Character) -> Readings:
    if line.words.begins(_OTHER) and (what := line.words.text(trim=_OTHER)):
        yield ["downtime", "other", who.name, what]
