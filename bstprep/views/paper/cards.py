"""What goes on each kind of card."""

from collections.abc import Sequence
from math import ceil

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character, Harm
from bstprep.model.content import Edge
from bstprep.model.encounter import Clock, Encounter
from bstprep.model.ruleset import Ruleset
from bstprep.model.words import (
    APPROACHES,
    BEATS,
    CATASTROPHE,
    EFFECTS,
    HARM_SLOTS,
    HOME_GROUND,
    HUMOURS,
    OWN_HUMOUR,
    POSITIONS,
    RESULTS,
)
from bstprep.rules.duels.humours import edges_of, unknown_edges
from bstprep.rules.duels.scoring import rating
from bstprep.rules.fights.ticks import ticks_dealt, ticks_taken
from bstprep.views.paper.flow import Card, Part, line_ends, prose
from bstprep.views.phrases import (
    APPROACH_MOTTOS,
    AT_ZERO,
    CREDITS,
    KINDS,
    badges,
    clock_lines,
)

CLOCKS_ON_A_CARD = 8
# Any bid up to 10 can be made from these, and the blanks hide how much it is.
TOKENS = (1, 2, 3, 4, 0, 0)
# The narrowest card, in ems, less a harm row's label.
_HARM_WIDTH = 15.5
_BOXES_IN_A_ROW = 12
_BEADS_IN_A_ROW = 11


def _pie(size: int, filled: int) -> Part:
    return Part("pie", height=7.5, grow=11.5, data={"size": size, "filled": filled})


def _pencil(least: float) -> Part:
    return Part("pencil", height=least, grow=30)


def _table(rows: Sequence[Sequence[object]], kind: str = "table") -> Part:
    return Part(kind, height=0.5 + 1.3 * len(rows), grow=0.35 * len(rows), data={"rows": rows})


def clock_card(encounter: Encounter, clock: Clock, for_players: bool = False) -> Card:
    kicker = f"{encounter.clocks.index(clock) + 1} · {KINDS[clock.kind]}"
    parts = [_pie(clock.size, clock.filled)]
    if badges(clock) and not for_players:
        parts.append(Part("badges", height=2.4, data={"badges": badges(clock)}))
    if not for_players:
        parts += [prose(text, label) for label, text in clock_lines(clock)]
    if clock.kind == "final":
        parts.append(prose("Locked until every other clock is full.", small=True))
    return Card(kicker, clock.name, [*parts, _pencil(5.7)] if for_players else parts)


def blank_card(size: int, filled: int = 0, name: str = "") -> Card:
    parts = [] if name else [Part("pencil", height=1.9)]
    return Card(f"{size}-clock", name, [*parts, _pie(size, filled), _pencil(5.7)])


def harm_slots(who: Character) -> list[tuple[int, list[Harm | None]]]:
    """Each row of the harm table, from the top. Level 4 shows only when it is needed."""
    rows: list[tuple[int, list[Harm | None]]]
    rows = [(CATASTROPHE, [harm]) for harm in who.harm if harm.level == CATASTROPHE]
    for level, slots in reversed(HARM_SLOTS.items()):
        held = [harm for harm in who.harm if harm.level == level]
        rows.append((level, [*held, *[None] * (slots - len(held))]))
    return rows


def card_clocks(who: Character, size: int) -> list[int]:
    """The ticks on each small clock: full ones still pending, the open one, then empty ones."""
    marked = [size] * min(who.pending_harm, CLOCKS_ON_A_CARD - 1) + [who.ticks]
    return marked + [0] * (CLOCKS_ON_A_CARD - len(marked))


def _harm_row(level: int, slots: list[Harm | None]) -> Part:
    width = (_HARM_WIDTH / len(slots) - 0.7) / 0.85
    texts = [harm.name + " (treated)" * harm.treated for harm in slots if harm]
    lines = max((len(line_ends(text, width)) for text in texts), default=1)
    height = max(2.2, 0.5 + lines * 0.95)
    return Part("harm", height=height, grow=1.5, data={"level": level, "slots": slots})


def note_card(campaign: Campaign, who: Character) -> Card:
    size = campaign.rules.card_clock
    parts = [Part("clocks", height=8.9, data={"size": size, "ticks": card_clocks(who, size)})]
    parts += [_harm_row(level, slots) for level, slots in harm_slots(who)]
    rows = ceil(who.max_stress / _BOXES_IN_A_ROW)
    parts.append(Part("stress", height=0.6 + 1.25 * rows, data={"who": who}))
    parts.append(Part("armor", height=1.7, data={"who": who}))
    pending = f"{who.pending_harm} harm pending. " if who.pending_harm else ""
    advice = "A full clock is level 1 harm: resist it, armor it or take it.\n"
    advice += "Harm 1: less effect. 2: −1d. 3: needs help."
    parts.append(prose(pending + advice, small=True))
    return Card(who.playbook if 0 < len(who.playbook) <= 20 else "Note card", who.name, parts)


def opponent_card(campaign: Campaign, who: Character, edges: Sequence[Edge]) -> Card:
    ratings = [(each.title(), rating(campaign.rules, who, each)) for each in APPROACHES]
    parts = [Part("ratings", height=4.4, data={"ratings": ratings})]
    for humour in HUMOURS:
        most = campaign.fullest(who, humour)
        height = 1.6 + 1.65 * ceil((most + 1) / _BEADS_IN_A_ROW)
        data = {"points": who.humours[humour], "most": most}
        parts.append(Part("beads", label=humour.title(), height=height, data=data))
    parts.append(Part("wounds", height=2, data={"who": who}))
    parts += [prose(edge.text or " ", edge.name, small=True) for edge in edges_of(who, edges)]
    lists = {"Carries": unknown_edges(who, edges), "Scars": who.scars}
    parts += [prose(", ".join(items), label, small=True) for label, items in lists.items() if items]
    parts += [prose(who.notes, small=True)] if who.notes.strip() else []
    return Card(f"Opponent · {who.temperament}", who.name, [*parts, _pencil(0.01)])


def bid_cards() -> list[Card]:
    """One player's set: a card for each approach, and tokens to cut out for each humour."""
    cards = []
    for approach in APPROACHES:
        rows = [
            ("Counts double", OWN_HUMOUR[approach].title()),
            ("Favoured ground", HOME_GROUND[approach].title()),
            ("Beats", BEATS[approach].title()),
            ("Beaten by", next(a for a in APPROACHES if BEATS[a] == approach).title()),
        ]
        emblem = Part("emblem", label=approach, height=8, grow=8)
        advice = prose("Lay it face down, with your bid under it.", small=True)
        parts = [emblem, prose(APPROACH_MOTTOS[approach]), _table(rows, "facts"), advice]
        cards.append(Card("Approach", approach.title(), parts))
    for humour in HUMOURS:
        tokens = Part("tokens", label=humour.title(), height=18, grow=8, data={"values": TOKENS})
        advice = prose("Cut these out. Blanks hide a small bid.", small=True)
        cards.append(Card("Bid", humour.title(), [tokens, advice]))
    return cards


def clock_reference(rules: Ruleset) -> Card:
    columns = ("1-3", "4-5", "6", "Crit")
    dealt = [(e.title(), *(ticks_dealt(rules, e, r) for r in RESULTS)) for e in EFFECTS[::-1]]
    taken = [(p.title(), *(ticks_taken(rules, p, r) for r in RESULTS)) for p in POSITIONS]
    extra = "spill to the next clock" if rules.spill_ticks else "are lost"
    notes = (
        f"Open clocks shift every roll. Extra ticks {extra}. Every {rules.card_clock} ticks you "
        f"take is level 1 harm, unless you resist or use armor. Push: {rules.push_stress} stress. "
        f"Assist: {rules.assist_stress}."
    )
    parts = [
        _table([("Ticks dealt", *columns), *dealt]),
        _table([("Ticks taken", *columns), *taken]),
    ]
    return Card("Reference", "Clock combat", [*parts, prose(notes, small=True), _credits()])


def duel_reference(rules: Ruleset) -> Card:
    rows = [("Approach", "Humour", "Ground", "Beats")] + [
        (a.title(), OWN_HUMOUR[a].title(), HOME_GROUND[a], BEATS[a].title()) for a in APPROACHES
    ]
    losers = "their bid" if rules.initiative_losers_pay == "bid" else str(rules.buy_in)
    tie = "nobody wins" if rules.contest_tie == "nobody" else "the turn's holder wins"
    each = "Each wound" if rules.wound_penalties_stack else "Wounded"
    notes = {
        "Initiative": f"Bid {rules.buy_in} or more in secret. Highest acts; losers pay {losers}.",
        "Score": "Rating + 2 × own humour + other humours; + rating on its ground; + rating if it "
        f"beats theirs. Only the winner pays. On a tie, {tie}.",
        "At 0": " ".join(f"{humour.title()}: {AT_ZERO[humour]}." for humour in HUMOURS),
        each: "−1 Power, −1 Technique, +2 Tears.",
    }
    parts = [
        _table(rows, "words"),
        *(prose(text, label, small=True) for label, text in notes.items()),
    ]
    return Card("Reference", "Blood, Sweat & Tears", [*parts, _credits()])


def _credits() -> Part:
    return prose(CREDITS, small=True)._replace(data={"credits": True})
