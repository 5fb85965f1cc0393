"""The tracks and tables that cards and full pages both show."""

from collections.abc import Sequence

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character, Harm
from bstprep.model.encounter import Clock, Encounter
from bstprep.model.ruleset import Ruleset
from bstprep.model.wording import listed
from bstprep.model.words import CATASTROPHE, EFFECTS, HARM_SLOTS, POSITIONS, RESULTS
from bstprep.rules.fights.secrecy import shown_name
from bstprep.rules.fights.tick_tables import ticks_dealt, ticks_taken
from bstprep.views.phrases import AT_ZERO

CLOCKS_ON_A_CARD = 8


def as_handed_out(campaign: Campaign, who: Character) -> Character:
    """As their player may see them, with the boxes that their abilities give."""
    from bstprep.views.players import players_character

    boxes = {
        "max_stress": campaign.stress_boxes(who),
        "healing_size": campaign.healing_segments(who),
        "armor": campaign.armor_boxes(who),
    }
    return (who if campaign.is_npc(who) else players_character(who)).model_copy(update=boxes)


def harm_slots(who: Character) -> list[tuple[int, list[Harm | None]]]:
    """Each row of the harm table, from the top. Level 4 shows only when it is needed."""
    rows: list[tuple[int, list[Harm | None]]]
    rows = [(CATASTROPHE, [harm]) for harm in who.harm if harm.level == CATASTROPHE]
    for level, slots in reversed(HARM_SLOTS.items()):
        held = [harm for harm in who.harm if harm.level == level]
        rows.append((level, [*held, *(None for _ in range(slots - len(held)))]))
    return rows


def card_clocks(who: Character, size: int) -> list[int]:
    """The ticks on each small clock: full ones still pending, the open one, then empty ones."""
    marked = [size] * min(who.pending_harm, CLOCKS_ON_A_CARD - 1) + [who.ticks]
    return marked + [0] * (CLOCKS_ON_A_CARD - len(marked))


def tick_tables(rules: Ruleset) -> list[Sequence[Sequence[object]]]:
    columns = ("1-3", "4-5", "6", "Crit")
    dealt = [(e.title(), *(ticks_dealt(rules, e, r) for r in RESULTS)) for e in EFFECTS[::-1]]
    taken = [(p.title(), *(ticks_taken(rules, p, r) for r in RESULTS)) for p in POSITIONS]
    return [[("Ticks dealt", *columns), *dealt], [("Ticks taken", *columns), *taken]]


def duel_rules(rules: Ruleset) -> dict[str, str]:
    losers = "their bid" if rules.initiative_losers_pay == "bid" else str(rules.buy_in)
    tie = "nobody wins" if rules.contest_tie == "nobody" else "the turn's holder wins"
    each = "Each wound" if rules.wound_penalties_stack else "Wounded"
    return {
        "Initiative": f"Bid {rules.buy_in} or more in secret. Highest acts; losers pay {losers}.",
        "Score": "Rating + 2 × own humour + other humours; + rating on its ground; + rating if it "
        f"beats theirs. Only the winner pays. On a tie, {tie}.",
        "At 0": " ".join(f"{humour.title()}: {words}." for humour, words in AT_ZERO.items()),
        each: "−1 Power, −1 Technique, +2 Tears.",
    }


def clock_state(encounter: Encounter, clock: Clock, for_players: bool = False) -> str:
    """What keeps it from being attacked, if anything does."""
    if clock.fled:
        return "Fled."
    if clock.kind == "final":
        return "Locked until every other clock is full."
    seen = [each for each in encounter.keepers(clock) if not (for_players and each.hidden)]
    keepers = [shown_name(each) if for_players else each.name for each in seen]
    verb = "are" if keepers[1:] else "is"
    return f"Locked until {listed(keepers)} {verb} full." if keepers else ""
