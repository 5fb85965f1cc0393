"""Clocks: their ticks, their rules, and what they do when they act."""

from collections.abc import Sequence

from bstprep.model import events as ev
from bstprep.model.encounter import Clock
from bstprep.model.wording import counted, listed
from bstprep.model.words import Moment
from bstprep.views import phrases
from bstprep.views.narrate.telling import Context, tells, tells_as
from bstprep.views.phrases import capitalised, joined, sentence, shift_words, with_detail
from bstprep.views.terminal import Block, Para, gauge

_FIRES: dict[Moment, str] = {
    "each_round": "acts as the round ends",
    "fuse": "goes off",
    "attacked": "strikes back",
    "half": "reaches half",
    "full": "acts as it fills",
}

tells_as(ev.ClockFled, "{clock} flees.", players_hear="clock", tone="moment")
tells_as(ev.ClockRevealed, "Revealed: {clock}.", players_hear="clock", tone="moment")
tells_as(ev.ClockRestarted, "{clock} starts again from empty.", players_hear="clock")
tells_as(ev.ClockHidden, "{clock} is hidden from the players.")
tells_as(ev.ClockRemoved, "Removed the clock {clock}.")


def _aside(event: ev.ClockTicked, brief: bool) -> str:
    remarks = [] if brief else [f"from {event['before']} to {event['after']}"]
    remarks += [f"{counted(event['lost'], 'tick')} lost"] if event["lost"] else []
    return f" ({', '.join(remarks)})" if remarks else ""


def _ticks_land(event: ev.ClockTicked) -> str:
    change = event["after"] - event["before"]
    if change > 0 and event["after"] == event["size"]:
        # The event that follows says that it is full.
        return ""
    one, several = ("lands on", "land on") if change >= 0 else ("comes off", "come off")
    ticks = counted(abs(change), f"tick {one}", f"ticks {several}")
    return f"{ticks} {event['clock']} ({event['after']}/{event['size']})."


@tells(players_hear="clock before after size lost", for_players=_ticks_land)
def ticked(event: ev.ClockTicked, at: Context) -> str:
    if at.later and at.later["type"] == "clock_filled":
        return ""
    aside = _aside(event, brief=at.in_a_blow and event["after"] >= event["before"])
    return f"{event['clock']} {gauge(event['after'], event['size'])}{aside}."


@tells(players_hear="clock on_fill", tone="moment")
def filled(event: ev.ClockFilled, at: Context) -> str:
    ticks = at.earlier
    aside = _aside(ticks, at.in_a_blow) if ticks and ticks["type"] == "clock_ticked" else ""
    return with_detail(f"{event['clock']} is full{aside}", event["on_fill"])


@tells(players_hear="clock reaction", tone="moment")
def reacted(event: ev.ClockReacted) -> str:
    return with_detail(f"{event['clock']} reacts", event["reaction"])


def _outcome(doings: ev.Doings) -> str:
    clauses = []
    if doings["crew"]:
        victims = "everyone" if doings["everyone"] else listed(doings["crew"])
        several = len(doings["crew"]) > 1 and not doings["everyone"]
        each = f"{victims} each" if several else victims
        clauses.append(f"{each} {phrases.cost_words(doings['ticks'], doings['stress'], several)}")
    if doings["clears"]:
        other = " from another clock" if doings["target"] == "other" else ""
        clauses.append(f"it clears {counted(doings['clears'], 'tick')}{other}")
    if deals := doings.get("deals"):
        clauses.append(f"it deals {counted(deals, 'tick')} to another clock")
    return listed(clauses + ([f"+{doings['heat']} heat"] if doings["heat"] else []))


def _acts(event: ev.ClockFired) -> str:
    outcome = _outcome(event)
    told = with_detail(f"{event['clock']} {_FIRES[event['when']]}", event["text"] or outcome)
    return joined([told, sentence(capitalised(outcome))]) if event["text"] else told


# The players hear of `clears` and `deals` from the clock that they land on, if it is in sight.
@tells(
    players_hear="clock when text crew everyone ticks stress heat",
    blanks={"clears": 0, "target": "self"},
    for_players=_acts,
    tone="moment",
    place="first",
)
def fired(event: ev.ClockFired) -> str:
    if event["text"] or _outcome(event) or "deals" in event:
        return _acts(event)
    return f"{_acts(event).removesuffix('.')}, with nothing to clear."


@tells()
def deal_fell_short(event: ev.DealFellShort) -> str:
    if event["had_target"]:
        return "Its ticks stop there, because only an attack fills a clock's last segment."
    return "Its ticks are lost, because no other clock is open, unlocked and not the final one."


@tells(players_hear="clock locked", tone="moment")
def locked(event: ev.ClockLocked | ev.FinalClock) -> str:
    if event["type"] == "final_clock":
        state = "locked again" if event["locked"] else "unlocked"
        return f"The final clock, {event['clock']}, is {state}."
    state = "guarded, and cannot" if event["locked"] else "unguarded, and can"
    return f"{event['clock']} is {state} be attacked."


def _is_new(event: ev.ClockAdded) -> str:
    return f"{event['clock']} is a new clock, of {counted(event['size'], 'segment')}."


@tells(players_hear="clock size", blanks={"text": ""}, for_players=_is_new)
def added(event: ev.ClockAdded) -> str:
    begun = f", at {event['filled']}/{event['size']}" if event.get("filled") else ""
    return joined([f"New {event['size']}-clock: {event['clock']}{begun}.", sentence(event["text"])])


@tells()
def rerolled(event: ev.ClockRerolled) -> str:
    return joined([f"{event['was']} is now {event['clock']}.", sentence(event["text"])])


@tells()
def warned(event: ev.ClockWarning, at: Context) -> str | list[Block]:
    return [Para(f"Warning: {event['clock']}: {event['warning']}", tone="warn")] if at.live else ""


def due_words(doings: ev.Doings) -> str:
    """A trigger that has yet to fire, in a few words."""
    return f"{doings['clock']} ({_outcome(doings) or doings['text'].rstrip('.')})"


def _shift_named(shift: ev.Shift) -> str:
    weak = [phrases.weakness_words([shift["weak_to"]])] if "weak_to" in shift else []
    return " ".join([shift["source"], *weak, *shift_words(shift["position"], shift["effect"])])


def shifts_named(shifts: Sequence[ev.Shift]) -> str:
    return ", ".join(map(_shift_named, shifts))


def _restriction(rule: ev.Restriction) -> str:
    guards = [f"guards {rule['guards']}"] if rule["guards"] else []
    weak = [phrases.weakness_words(rule["weak_to"])] if "weak_to" in rule else []
    words = ", ".join(guards + phrases.move_badges(rule["forbids"], rule["taxes"]) + weak)
    return f"{rule['source']}{'' if guards else ':'} {words}"


@tells(place="prompt")
def standing(event: ev.Standing, at: Context) -> str:
    """Clocks whose shifts the roll has just named are not named again."""
    just_named = [shift for e in at.events if e["type"] == "roll" for shift in e["shifts"]]
    shifts = event["in_force"]
    lead = "In force"
    rules = [shifts_named(shifts)] if shifts else []
    if shifts and all(shift in just_named for shift in shifts):
        lead = "Still in force"
        rules = [", ".join(w for s in shifts for w in shift_words(s["position"], s["effect"]))]
    rules += map(_restriction, event.get("restrictions", []))
    told = f"{lead}: {'; '.join(rules)}." if rules else "No modifiers."
    if due := event.get("round_end"):
        told += f" At this round's end: {', '.join(map(due_words, due))}."
    return f"{told} To act: {', '.join(event['waiting'])}." if event["waiting"] else told


@tells()
def rules_read(event: ev.ClockRulesRead, at: Context) -> list[Block]:
    # A later release may have recorded keys that this one lacks.
    keys = {key: value for key, value in event["rules"].items() if key in Clock.model_fields}
    clock = Clock.model_validate(keys | {"name": event["clock"], "size": 1})
    lines = [sentence(capitalised(", ".join(phrases.badges(clock))))]
    lines += [f"{label}: {sentence(text)}" for label, text in phrases.clock_lines(clock)]
    if event["kept"]:
        title = f"{clock.name} keeps its old rules{' (rules=none drops them)' if at.live else ''}:"
    else:
        title = f"The rules of {clock.name}:" if any(lines) else f"{clock.name} has no triggers."
    return [Para(title), *(Para(line, indent=2) for line in lines if line)]
