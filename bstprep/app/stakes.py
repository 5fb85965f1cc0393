"""What a roll stands to deal and take, worked out by the rule that will play it."""

from collections.abc import Sequence
from typing import NamedTuple

from bstprep.errors import UserError
from bstprep.model.campaign import Campaign
from bstprep.model.events import Event, Rolled
from bstprep.model.wording import listed
from bstprep.model.words import HARM_PENALTY, Result
from bstprep.rules.dice import Dice
from bstprep.rules.fights.roll import Attempt, roll
from bstprep.views.narrate import narrate
from bstprep.views.phrases import dice_words, joined, shift_words
from bstprep.views.terminal import Para

_SAMPLES = ((1,), (4,), (6,), (6, 6))
_COSTS = ("forbidden", "stress", "trauma", "protected", "armor_used")


class Stake(NamedTuple):
    """None is for ticks that this roll cannot deal, or cannot take."""

    result: Result
    dealt: int | None
    taken: int | None
    is_rolled: bool


class Preview(NamedTuple):
    """`events` are what Enter will tell, when the table has rolled every die itself."""

    reading: str = ""
    stakes: Sequence[Stake] = ()
    warning: str = ""
    refusal: str = ""
    events: list[Event] | None = None
    advice: str = ""
    offers: Sequence[str] = ()
    unused: Sequence[str] = ()


def _the_roll(events: Sequence[Event]) -> Rolled:
    return next(event for event in events if event["type"] == "roll")


def _had_they_rolled(campaign: Campaign, attempt: Attempt, faces: tuple[int, ...]) -> list[Event]:
    allies = tuple((name, dice._replace(rolled=faces)) for name, dice in attempt.group)
    own = attempt.dice._replace(rolled=faces)
    return roll(campaign, attempt._replace(dice=own, group=allies)).events


def _faces(dice: Dice) -> str:
    return ",".join(map(str, dice.rolled)) or f"{dice.pool}d"


def _reading(campaign: Campaign, attempt: Attempt, rolled: Rolled, is_known: bool) -> str:
    words = [attempt.who, campaign.action_name(attempt.action).title() if attempt.action else ""]
    if is_known and not attempt.group:
        words.append(dice_words(rolled["roll"]))
    elif attempt.dice.stated:
        words.append(_faces(attempt.dice))
    if attempt.group:
        words.append("leading " + listed(f"{name} {_faces(dice)}" for name, dice in attempt.group))
    if attempt.set_up:
        words.append(f"setting up {attempt.set_up}")
    if rolled["target"] or campaign.fight:
        words.append(f"on {rolled['target'] or 'no clock'}")
    words.append("at " + "/".join(filter(None, [rolled["position"], rolled["effect"]])))
    changes = [f"{term['name']} {term['value']:+}d" for term in rolled["bonus_dice"]]
    shifts = rolled["shifts"]
    changes += shift_words(sum(s["position"] for s in shifts), sum(s["effect"] for s in shifts))
    return joined([*words, f"({', '.join(changes)})" if changes else ""])


def _warning(events: Sequence[Event]) -> str:
    told = narrate([event for event in events if event["type"] in _COSTS], live=False)
    words = [block.text for block in told if isinstance(block, Para)]
    for event in events:
        if event["type"] == "harm_reminder":
            harm = listed(f"{h['name']} ({HARM_PENALTY[h['level']]})" for h in event["harm"])
            words.append(f"{harm} may apply: add harm.")
    return joined(words)


def roll_preview(campaign: Campaign, attempt: Attempt) -> Preview:
    is_known = all(dice.rolled for _, dice in [("", attempt.dice), *attempt.group])
    events = roll(campaign, attempt).events if is_known else None
    trials = [_had_they_rolled(campaign, attempt, faces) for faces in _SAMPLES]
    rolled = _the_roll(events or trials[-1])
    # With no dice there is no critical, and two of the trials come out the same.
    by_result = {each["roll"]["result"]: each for each in map(_the_roll, trials)}
    stakes = [
        Stake(
            result,
            each["dealt"] if each["target"] else None,
            each["taken"] if campaign.fight else None,
            is_known and result == rolled["roll"]["result"],
        )
        for result, each in by_result.items()
        if campaign.fight or each["target"]
    ]
    reading = _reading(campaign, attempt, rolled, is_known)
    preview = Preview(reading, stakes, _warning(events or trials[-1]), "", events)
    if not (attempt.dice.stated or attempt.action):
        # A bare name shows what is at stake. It must not roll by a slip of the finger.
        advice = f"Add what {attempt.who} rolled, or 2d or an action to have it rolled."
        return preview._replace(refusal=advice)
    try:
        if not is_known:
            roll(campaign, attempt)
    except UserError as error:
        return preview._replace(refusal=str(error))
    return preview
