"""Clocks and rolls."""

from collections.abc import Sequence

from bstprep.model.events import (
    ClockFilled,
    ClockTicked,
    Event,
    FightEnded,
    Rolled,
    Shift,
    Standing,
)
from bstprep.model.wording import counted, listed
from bstprep.views.phrases import dice_words, joined, sentence, shift_words
from bstprep.views.terminal import gauge


def _shifts(shifts: list[Shift]) -> str:
    return ", ".join(
        f"{shift['source']} {' '.join(shift_words(shift['position'], shift['effect']))}"
        for shift in shifts
    )


def _roll(event: Rolled) -> str:
    action = f"{event['action'].title()} " if event["action"] else ""
    if event["group"]:
        dice = "; ".join(f"{each['who']} {dice_words(each['roll'])}" for each in event["group"])
        start = f"{event['who']} leads a group {action}action ({dice})"
    else:
        start = f"{event['who']} rolls {action}{dice_words(event['roll'])}"
    if event["bonus_dice"]:
        start += " with " + listed(f"{t['name']} {t['value']:+}d" for t in event["bonus_dice"])
    lost = f"; {listed(event['swallowed'])} can go no further" if event["swallowed"] else ""
    why = f" ({_shifts(event['shifts'])}{lost})" if event["shifts"] else ""
    at = f"{event['position']}/{event['effect']}" if event["target"] else event["position"]
    dealt = f"deals {event['dealt']}" if event["target"] else "attacks nothing"
    stated = ", as the GM rules" * event["stated"]
    return f"{start} at {at}{why}: {dealt}, takes {event['taken']}{stated}."


def _lost(event: ClockTicked) -> str:
    return f" ({counted(event['lost'], 'tick')} lost)" if event["lost"] else ""


def filled(event: ClockFilled, ticked: ClockTicked | None = None) -> str:
    then = f": {sentence(event['on_fill'])}" if event["on_fill"] else "."
    return f"{event['clock']} is full{_lost(ticked) if ticked else ''}{then}"


def standing(event: Standing, just_named: Sequence[Shift] = ()) -> str:
    """Clocks that the roll has just named are not named again."""
    shifts = event["in_force"]
    force = f"In force: {_shifts(shifts)}." if shifts else "No modifiers."
    if shifts and all(shift in just_named for shift in shifts):
        words = (word for s in shifts for word in shift_words(s["position"], s["effect"]))
        force = f"Still in force: {', '.join(words)}."
    return joined([force, f"To act: {', '.join(event['waiting'])}." if event["waiting"] else ""])


def _ended(event: FightEnded) -> str:
    rounds = f" after {counted(event['rounds'], 'round')}" if event["rounds"] else ""
    left = f" Left open: {listed(event['open_clocks'])}." if event["open_clocks"] else ""
    return f"{'The enemy flees. ' * event['fled']}{event['encounter']} ends{rounds}.{left}"


def tell(event: Event) -> str:
    match event["type"]:
        case "roll":
            return _roll(event)
        case "clock_ticked":
            return f"{event['clock']} {gauge(event['after'], event['size'])}{_lost(event)}."
        case "clock_filled":
            return filled(event)
        case "clock_reacted":
            return f"{event['clock']} reacts: {sentence(event['reaction'])}"
        case "final_clock":
            state = "locked again" if event["locked"] else "unlocked"
            return f"The final clock, {event['clock']}, is {state}."
        case "standing":
            return standing(event)
        case "round_ended":
            return f"Round {event['round'] + 1} begins."
        case "fight_started":
            return f"{event['encounter']} begins, with {listed(event['crew'])}."
        case "fight_won":
            return "The fight is won!"
        case "fight_ended":
            return _ended(event)
        case "joined":
            return f"{event['who']} joins the fight."
        case "left":
            return f"{event['who']} leaves the fight."
        case "protected":
            return f"{event['by']} steps in to protect {event['who']}."
        case "set_up" if event["crew"]:
            return f"The set-up gives {listed(event['crew'])} +1 {event['gives']} next time."
        case "set_up":
            return "The set-up helps nobody."
        case "encounter_reset":
            return f"The clocks of {event['encounter']} are empty again."
        case "clock_added":
            new = f"New {event['size']}-clock: {event['clock']}."
            return joined([new, sentence(event["text"])])
        case "clock_hidden":
            return f"{event['clock']} is hidden from the players."
        case "clock_revealed":
            return f"{event['clock']} is revealed."
        case "clock_removed":
            return f"Removed the clock {event['clock']}."
        case "clock_rerolled":
            return joined([f"{event['was']} is now {event['clock']}.", sentence(event["text"])])
    return ""
