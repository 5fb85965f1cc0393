"""What goes on each kind of card."""

from collections.abc import Mapping, Sequence
from math import ceil

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character, Harm
from bstprep.model.content import Edge
from bstprep.model.encounter import Clock, Encounter
from bstprep.model.ruleset import Ruleset
from bstprep.model.score import PreparedScore
from bstprep.model.words import APPROACHES, BEATS, HOME_GROUND, HUMOURS, OWN_HUMOUR
from bstprep.views.paper import marks
from bstprep.views.paper.flow import Card, Part, flow, prose
from bstprep.views.phrases import APPROACH_MOTTOS, CREDITS, KINDS, badges, clock_lines

# Any bid up to 10 can be made from these, and the blanks hide how much it is.
TOKENS = (1, 2, 3, 4, 0, 0)
_BOXES_IN_A_ROW = 12
_BEADS_IN_A_ROW = 11
_LONGEST_KICKER = 24
_CREDITS = Part("small", CREDITS, data={"credits": True})


def _pie(size: int, filled: int, kind: str = "") -> Part:
    """A crown or a shackle takes some of its height."""
    least = 10.5 if kind in ("boss", "final") else 9
    return Part("pie", height=least, grow=13, data={"size": size, "filled": filled})


def _pencil(least: float, most: float) -> Part:
    return Part("pencil", height=least, grow=most - least)


def _table(rows: Sequence[Sequence[object]], kind: str = "table") -> Part:
    return Part(kind, height=0.5 + 1.25 * len(rows), grow=0.4 * len(rows), data={"rows": rows})


def clock_card(
    encounter: Encounter, clock: Clock, renamed: Mapping[str, str], for_players: bool = False
) -> Card:
    """`renamed` has the table's own words for actions."""
    kicker = KINDS[clock.kind]
    state = prose(marks.clock_state(encounter, clock, for_players), small=True)
    if for_players:
        from bstprep.views.players import players_clock

        # Theirs has no number, as a gap in the numbers would betray a hidden clock.
        clock = players_clock(encounter, clock)
        words = [prose(clock.tell), state, _pencil(0.01, 3.8)]
    else:
        kicker = f"{encounter.clocks.index(clock) + 1} · {kicker}{' · Hidden' * clock.hidden}"
        words = [prose(text, label) for label, text in clock_lines(clock)]
        words += [state, prose(clock.shown_as, "Shown as", small=True)]
    rules = Part("badges", data={"badges": badges(clock, renamed)})
    parts = [_pie(clock.size, clock.filled, clock.kind), rules]
    parts += [each for each in words if each.text or each.height]
    theme = encounter.theme
    return Card(kicker, clock.name, parts, kind=clock.kind, theme=theme, foot=encounter.name)


def obstacle_cards(score: PreparedScore) -> list[Card]:
    """They say what the crew can see. The ways through, and what the danger does, are left off."""
    found = []
    for each in score.clocks:
        kicker, kind = ("Danger", "hazard") if each is score.danger else ("Obstacle", "tier")
        parts = [_pie(each.size, 0), prose(each.text), _pencil(0.01, 3.8)]
        name = each.shown_as or each.name
        found.append(Card(kicker, name, parts, kind=kind, theme=score.theme, foot=score.name))
    return found


def job_card(number: int, name: str, target: str, hook: str, coin: int) -> Card:
    parts = [prose(hook), prose(f"{target}.", "Target"), prose(f"{coin} coin.", "Pay")]
    return Card(f"Job {number}", name, [*parts, _pencil(0.01, 19)], theme="")


def blank_card(size: int, filled: int = 0, name: str = "") -> Card:
    parts = [] if name else [_pencil(1.9, 1.9)]
    return Card(f"{size}-clock", name, [*parts, _pie(size, filled), _pencil(5.7, 9.5)])


def _harm_row(level: int, slots: list[Harm | None]) -> Part:
    texts = [f"{harm.name} (treated)" if harm.treated else harm.name for harm in slots if harm]
    return Part("harm", grow=1.5, data={"level": level, "slots": slots, "texts": texts})


def note_card(campaign: Campaign, who: Character, room: tuple[float, float]) -> Card:
    """To stay on one card of this `room`, it gives up a row of clocks, and then its abilities."""
    size = campaign.rules.card_clock
    who = marks.as_handed_out(campaign, who)
    ticks = marks.card_clocks(who, size)
    two_rows = Part("clocks", height=9.9, data={"size": size, "ticks": ticks})
    one_row = Part("clocks", height=5.7, data={"size": size, "ticks": ticks[:4]})
    parts = [_harm_row(level, slots) for level, slots in marks.harm_slots(who)]
    rows = ceil(who.max_stress / _BOXES_IN_A_ROW)
    parts.append(Part("stress", height=0.6 + 1.25 * rows, data={"who": who}))
    parts.append(Part("armor", height=1.7, data={"who": who}))
    parts.append(Part("healing", height=2.6, data={"who": who}))
    pending = f"{who.pending_harm} harm pending. " if who.pending_harm else ""
    parts.append(prose(f"{pending}Harm 1: less effect. 2: −1d. 3: needs help.", small=True))
    held = {campaign.ability_title(each): each.ability.text for each in campaign.abilities_of(who)}
    described = [prose(text or " ", name, small=True) for name, text in held.items()]
    named = [prose(", ".join(held), small=True)] if held else []
    kicker = who.playbook if 0 < len(who.playbook) <= _LONGEST_KICKER else "Note card"
    wordings = [
        Card(kicker, who.name, [clocks, *parts, *abilities])
        for abilities in (described, named, [])
        for clocks in ([two_rows] if any(ticks[4:]) else [two_rows, one_row])
    ]
    return next((card for card in wordings if len(flow(card, room)) == 1), wordings[0])


def opponent_card(
    campaign: Campaign, who: Character, edges: Sequence[Edge], forecast: str = ""
) -> Card:
    from bstprep.rules.duels.humours import edges_of, unknown_edges
    from bstprep.rules.duels.scoring import rating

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
    parts += [prose(forecast, "Forecast", small=True)] if forecast else []
    kicker = f"Opponent · {who.temperament}"
    return Card(kicker, who.name, [*parts, _pencil(0.01, 5.7)], kind="special")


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
    extra = "spill to the next clock" if rules.spill_ticks else "are lost"
    notes = (
        f"Open clocks shift every roll. Extra ticks {extra}. {rules.card_clock} ticks taken are "
        f"level 1 harm. Push: {rules.push_stress} stress. Assist: {rules.assist_stress}. "
        "“Weak to” an action is +1 effect with it."
    )
    parts = [_table(rows) for rows in marks.tick_tables(rules)]
    return Card("A fan's house rule", "Clock combat", [*parts, prose(notes), _CREDITS])


def duel_reference(rules: Ruleset) -> Card:
    rows = [("Approach", "Humour", "Ground", "Beats")] + [
        (a.title(), OWN_HUMOUR[a].title(), HOME_GROUND[a], BEATS[a].title()) for a in APPROACHES
    ]
    notes = (prose(text, label) for label, text in marks.duel_rules(rules).items())
    parts = [_table(rows, "words"), *notes]
    return Card("An ashcan of 28 September 2024", "Blood, Sweat & Tears", [*parts, _CREDITS])
