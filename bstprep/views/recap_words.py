"""The sentences of a recap: outcomes in the present tense, with no dice and little arithmetic."""

from collections.abc import Sequence

from bstprep.model.events import Event
from bstprep.model.wording import counted, listed
from bstprep.model.words import ClockKind, Position
from bstprep.views.phrases import sentence

_FELLED: dict[ClockKind, tuple[str, ...]] = {
    "tier": ("{who} breaks “{clock}”", "{who} overcomes “{clock}”", "{who} undoes “{clock}”"),
    "special": ("{who} takes {clock} out of the fight", "{clock} falls to {who}"),
    "hazard": ("{who} deals with “{clock}”",),
    "boss": ("{who} brings down {clock}",),
    "final": ("{who} strikes the last blow",),
}
_OPENINGS: dict[Position, str] = {
    "desperate": "It goes wrong from the start.",
    "risky": "It starts on a knife's edge.",
    "controlled": "It starts just as planned.",
}


def filled_words(clock: str, kind: ClockKind | None, command: Sequence[Event], turn: int) -> str:
    """`kind` is None outside a fight. `turn` varies the verb."""
    roll = next((e for e in command if e["type"] == "roll" and e["target"] == clock), None)
    if kind is None:
        return f"{roll['who']} sees “{clock}” through." if roll else f"“{clock}” is complete."
    if roll is None:
        return f"{clock} falls." if kind in ("boss", "special") else f"“{clock}” is over."
    told = _FELLED[kind][turn % len(_FELLED[kind])].format(who=roll["who"], clock=clock)
    return f"{told} with a critical." if roll["roll"]["result"] == "critical" else f"{told}."


def _fight(event: Event) -> str:
    match event["type"]:
        case "engagement":
            return _OPENINGS[event["position"]]
        case "fight_started":
            return f"{listed(event['crew'])} {'go' if event['crew'][1:] else 'goes'} in."
        case "joined":
            return f"{event['who']} joins the fight."
        case "left":
            return f"{event['who']} is out of the fight."
        case "protected":
            return f"{event['by']} takes a blow meant for {event['who']}."
        case "clock_revealed":
            return f"“{event['clock']}” comes to light."
        case "clock_fired" if event["when"] == "full":
            return sentence(event["text"])
        case "clock_fired" if event["when"] in ("half", "fuse") and event["text"]:
            return f"{event['clock']}: {sentence(event['text'])}"
        case "clock_fled":
            return f"{event['clock']} gets away."
        case "fight_ended":
            when = f"After {counted(event['rounds'], 'round')}, the" if event["rounds"] else "The"
            if event["fled"]:
                return f"{when} crew runs for it."
            return f"{when} fight breaks off." if event["open_clocks"] else f"{when} crew has won."
        case "retired":
            return f"{event['who']} has had enough of this life."
    return ""


def _gets(told: str, goal: str) -> str:
    """A goal in small letters is a verb, as in "wound the Viper". Any other is quoted."""
    goal = goal.removeprefix("to ")
    if goal[:1].islower():
        return sentence(f"{told}, and gets to {goal}")
    return sentence(f"{told}: {goal}" if goal else told)


def _duel(event: Event) -> str:
    match event["type"]:
        case "contest":
            names = [side["who"] for side in event["sides"]]
            won = next((side for side in event["sides"] if side["who"] == event["winner"]), None)
            if not won:
                return f"{listed(names)} fight to a standstill."
            others = listed(name for name in names if name != won["who"])
            told = f"{won['who']} prevails by {won['approach']} against {others}"
            return _gets(told, won["goal"])
        case "unopposed" if event["goal"]:
            return _gets(f"{event['who']} meets no resistance", event["goal"])
        case "task" if event["side"]["goal"]:
            outcome = "succeeds" if event["success"] else "fails"
            return sentence(f"{event['side']['who']} {outcome}: {event['side']['goal']}")
        case "standing_lost":
            return f"{event['who']} loses standing with someone dear."
        case "duel_decided" if event["winners"]:
            return f"The duel goes to {listed(event['winners'])}."
        case "duel_decided":
            return "The duel is a draw."
    return ""


def _takings(faction: str, command: Sequence[Event]) -> str:
    score = f"The score against {faction}" if faction else "The score"
    gains = [f"{e['amount']} {e['what']}" for e in command if e["type"] == "payoff" and e["amount"]]
    heat = sum(event["amount"] for event in command if event["type"] == "heat")
    told = f"{score} brings in {listed(gains)}" if gains else f"{score} is over"
    return f"{told}, and draws {heat} heat." if heat > 0 else f"{told}."


def _fortunes(event: Event, command: Sequence[Event]) -> str:
    match event["type"]:
        case "score_ended":
            return _takings(event["faction"], command)
        case "wanted" if event["after"] > event["before"]:
            return f"The crew's wanted level rises to {event['after']}."
        case "status" if event["after"] != event["before"]:
            way = "rises" if event["after"] > event["before"] else "falls"
            return f"The crew's standing with {event['faction']} {way}."
        case "war" if event["begun"]:
            return f"It is war with {event['faction']}."
        case "war":
            return f"The war with {event['faction']} is over."
        case "crew_advanced":
            return f"The crew now has a {event['hold']} hold on tier {event['tier']}."
        case "advanced":
            verb = "learns" if event["dots"] is None else "gets better at"
            return f"{event['who']} {verb} {event['gained']}."
    return ""


def _downtime(event: Event) -> str:
    match event["type"]:
        case "vice":
            how = "overindulges" if event["overindulged"] else "indulges their vice"
            return f"{event['who']} {how}."
        case "recovery" if event["healer"] and event["healer"] != event["who"]:
            return f"{event['healer']} tends to {event['who']}."
        case "harm_eased" if not event["after"]:
            return f"{event['who']} is rid of {event['name']}."
        case "progress" if worker := event.get("faction") or event["who"]:
            return f"{worker} gets on with “{event['clock']}”."
        case "mend" if event["after"] < event["before"]:
            return f"{event['who']} mends a wound."
        case "heat_reduced":
            return f"{event['who']} takes {event['cleared']} heat off the crew."
        case "trained":
            return f"{event['who']} trains."
    return ""


def beat(event: Event, command: Sequence[Event]) -> str:
    """What is worth reading aloud next week, if anything is."""
    return _fight(event) or _duel(event) or _fortunes(event, command) or _downtime(event)
