"""Turns of phrase that the terminal and the page share."""

from collections.abc import Iterable, Mapping, Sequence

from bstprep.model.bid import Bid
from bstprep.model.character import Character, Harm
from bstprep.model.encounter import Clock, ClockRules, ClockTrigger
from bstprep.model.events import Points, Term, Thrown
from bstprep.model.wording import counted, listed
from bstprep.model.words import Approach, ClockKind, Forbidden, Humour, Taxed, Trigger

KINDS: dict[ClockKind, str] = {
    "tier": "Enemy",
    "special": "Special enemy",
    "hazard": "Hazard",
    "boss": "Boss",
    "final": "Final clock",
}
RECOUP: dict[Humour, tuple[str, str]] = {
    "blood": ("bandaging", "a good meal"),
    "sweat": ("air and water", "a bed and a bath"),
    "tears": ("a cruel joke", "real joy"),
}
AT_ZERO: dict[Humour, str] = {
    "blood": "take a wound",
    "sweat": "cannot win initiative",
    "tears": "lose standing with someone dear",
}
WOUNDS = {
    1: "Fight on, but it needs care and time off later.",
    2: "Recovery will take attention and luck.",
    3: "Out of the fight, and changed for good.",
}
APPROACH_MOTTOS: dict[Approach, str] = {
    "power": "Go through them.",
    "technique": "Do it properly.",
    "cunning": "Be somewhere else.",
}
CREDITS = (
    "This work is based on Blades in the Dark (found at http://www.bladesinthedark.com/), product "
    "of One Seven Design, developed and authored by John Harper, and licensed for our use under "
    "the Creative Commons Attribution 3.0 Unported license "
    "(http://creativecommons.org/licenses/by/3.0/)."
)
_MOVES = {"group": "group action", "leave": "leaving"}
TELL = "Tell"
_AT_HALF = "At half"
_WHEN_FULL = "When full"


def shift_words(position: int, effect: int) -> list[str]:
    return [f"{by:+} {what}" for what, by in (("position", position), ("effect", effect)) if by]


def move_badges(forbids: Iterable[Forbidden], taxes: Iterable[Taxed]) -> list[str]:
    ruled_out = dict.fromkeys(forbids)
    taxed = (move for move in dict.fromkeys(taxes) if move not in ruled_out)
    return [f"no {_MOVES.get(move, move)}" for move in ruled_out] + [
        f"{_MOVES.get(move, move)} +1 stress" for move in taxed
    ]


def weakness_words(actions: Iterable[str]) -> str:
    return f"weak to {listed(map(capitalised, dict.fromkeys(actions)), 'or')}"


def badges(clock: ClockRules, renamed: Mapping[str, str] | None = None) -> list[str]:
    """Every standing rule, in a word or three. `renamed` has the table's own words for actions."""
    guards = [f"guards {clock.guards}"] if clock.guards else []
    shifts = shift_words(clock.position, clock.effect)
    actions = [(renamed or {}).get(action, action) for action in clock.weak_to]
    weak = [weakness_words(actions)] if actions else []
    return shifts + move_badges(clock.forbids_now, clock.taxes_now) + guards + weak


def _attacked_with(results: Trigger) -> str:
    return "Attacked with any roll" if results == "any" else f"Attacked with a {results}"


def _moment(trigger: ClockTrigger) -> str:
    since = f" from round {trigger.round}" if trigger.round != 1 else ""
    return {
        "each_round": f"End of each round{since}",
        "fuse": f"End of round {trigger.round}",
        "attacked": _attacked_with(trigger.on),
        "half": _AT_HALF,
        "full": _WHEN_FULL,
    }[trigger.when]


def cost_words(ticks: int, stress: int, plural: bool = False) -> str:
    take, mark = ("take", "mark") if plural else ("takes", "marks")
    costs = [f"{take} {counted(ticks, 'tick')}"] if ticks else []
    return listed([*costs, f"{mark} {stress} stress"] if stress else costs)


def outcome_words(trigger: ClockTrigger, mark: str = "") -> list[str]:
    """What a trigger does to the numbers, as clauses."""
    singled_out = mark or "the one it singles out"
    victims = {"all": "everyone", "attacker": "the attacker", "mark": singled_out}
    costs = cost_words(trigger.ticks, trigger.stress)
    clauses = [f"{victims[trigger.victim]} {costs}"] if costs else []
    if trigger.clears:
        cleared = "this clock" if trigger.target == "self" else "the fullest other clock"
        clauses.append(f"clear {counted(trigger.clears, 'tick')} from {cleared}")
    if trigger.deals:
        dealt = counted(trigger.deals, "tick")
        clauses.append(f"deal {dealt} to the fullest other clock, never its last")
    if trigger.heat:
        clauses.append(f"+{trigger.heat} heat")
    if lasting := move_badges(trigger.forbids, trigger.taxes):
        clauses.append(f"from then on, {listed(lasting)}")
    return clauses


def trigger_words(trigger: ClockTrigger, mark: str = "") -> tuple[str, str]:
    """Its moment, and what happens then. `mark` is the character its clock singles out."""
    rule = "; ".join(outcome_words(trigger, mark))
    return _moment(trigger), joined([sentence(trigger.text), sentence(capitalised(rule))])


def clock_lines(clock: ClockRules) -> list[tuple[str, str]]:
    """What a clock does, as its text, its tell and one labelled line for each moment."""
    mark = clock.mark if isinstance(clock, Clock) else ""
    fired = [trigger_words(trigger, mark) for trigger in clock.triggers]
    told = [
        ("", clock.text),
        (TELL, clock.tell),
        *(line for line in fired if line[0] not in (_AT_HALF, _WHEN_FULL)),
        (_attacked_with(clock.reacts_on), clock.reaction),
        (_AT_HALF, clock.move),
        *(line for line in fired if line[0] == _AT_HALF),
        (_WHEN_FULL, clock.on_fill),
        *(line for line in fired if line[0] == _WHEN_FULL),
    ]
    lines: dict[str, str] = {}
    for moment, text in told:
        label = "Signature move, at half" if moment == _AT_HALF and clock.move else moment
        if text:
            lines[label] = f"{sentence(lines[label])} {text}" if label in lines else text
    return list(lines.items())


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names further on as they are."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    text = text.strip()
    return text if not text or text[-1] in ".!?\"'”’)" else f"{text}."


def with_detail(start: str, detail: str) -> str:
    return f"{start}: {sentence(detail)}" if detail else f"{start}."


def joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


def dice_words(roll: Thrown) -> str:
    lower = " (no dice, so the lower counts)" if roll["pool"] == 0 and roll["dice"][1:] else ""
    critical = ", a critical" if roll["result"] == "critical" else ""
    return f"{','.join(map(str, roll['dice']))}{lower}{critical}"


def bonus_words(terms: Iterable[Term]) -> str:
    return listed(f"{term['name']} {term['value']:+}d" for term in terms)


def bid_words(points: Points) -> str:
    return Bid(**points).in_words()


def harm_words(harm: Harm) -> str:
    return f"{harm.name} ({harm.level}{', treated' if harm.treated else ''})"


def hurts(who: Character) -> list[str]:
    """Everything that ails someone, worst first."""
    found = [harm_words(harm) for harm in sorted(who.harm, key=lambda harm: -harm.level)]
    if who.pending_harm:
        found.append(f"{who.pending_harm} harm pending")
    if who.wounds:
        found.append(counted(who.wounds, "wound") + (" (treated)" if who.wounds_treated else ""))
    return found


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    if 1e-12 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def value_words(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Sequence) and not isinstance(value, str):
        return ", ".join(map(str, value)) or "none"
    return "off" if value is None else str(value) or "blank"


def for_reason(reason: str) -> str:
    return f" for {reason}" if reason else ""
