"""Turns of phrase that the terminal and the page share."""

from collections.abc import Iterable, Sequence

from bstprep.model.bid import Bid
from bstprep.model.character import Character, Harm
from bstprep.model.encounter import Clock
from bstprep.model.events import Points, Thrown
from bstprep.model.wording import counted
from bstprep.model.words import Approach, ClockKind, Humour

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
    "Blades in the Dark is by John Harper (One Seven Design); its reference document is under "
    "CC BY 3.0. Clock combat is a fan's house rule. Blood, Sweat & Tears is a bid-based ashcan "
    "of 28 September 2024."
)


def shift_words(position: int, effect: int) -> list[str]:
    return [f"{by:+} {what}" for what, by in (("position", position), ("effect", effect)) if by]


def badges(clock: Clock) -> list[str]:
    return shift_words(clock.position, clock.effect)


def clock_lines(clock: Clock) -> list[tuple[str, str]]:
    """What a clock does, as labelled sentences."""
    trigger = "any roll" if clock.reacts_on == "any" else f"a {clock.reacts_on}"
    lines = [
        ("", clock.text),
        (f"Attacked with {trigger}", clock.reaction),
        ("Signature move", clock.move),
        ("When full", clock.on_fill),
    ]
    return [line for line in lines if line[1]]


def sentence(text: str) -> str:
    text = text.strip()
    return text if not text or text[-1] in ".!?\"'”’)" else f"{text}."


def joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


def dice_words(roll: Thrown) -> str:
    lower = " (no dice, so the lower counts)" if roll["pool"] == 0 and roll["dice"][1:] else ""
    critical = ", a critical" if roll["result"] == "critical" else ""
    return f"{','.join(map(str, roll['dice']))}{lower}{critical}"


def bid_words(points: Points) -> str:
    return Bid(**points).in_words()


def harm_words(harm: Harm) -> str:
    return f"{harm.name} ({harm.level}{', treated' * harm.treated})"


def hurts(who: Character) -> list[str]:
    """Everything that ails someone, worst first."""
    found = [harm_words(harm) for harm in sorted(who.harm, key=lambda harm: -harm.level)]
    found += [f"{who.pending_harm} harm pending"] * bool(who.pending_harm)
    wounds = counted(who.wounds, "wound") + " (treated)" * who.wounds_treated
    return found + [wounds] * bool(who.wounds)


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
