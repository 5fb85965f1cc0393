"""The upper part of the window: the fight, or else whatever is under way."""

from collections.abc import Sequence

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, Encounter
from bstprep.model.fight import Fight
from bstprep.play.lines import Line, Pane, padded, width_of
from bstprep.views.duel import duel_view
from bstprep.views.fight import round_end_words
from bstprep.views.overview import campaign_view
from bstprep.views.phrases import badges, clock_lines, harm_words, joined
from bstprep.views.terminal import EMPTY, FULL, Block, Para, columns, gauge

_WIDEST_NAME = 24


def title(pane: Pane, campaign: Campaign | None) -> Line:
    left, right = campaign.name if campaign else "bstprep", ""
    if campaign and campaign.fight:
        left, right = campaign.fight.encounter, f"Round {campaign.fight.round}"
    elif campaign and campaign.downtime:
        right = "Downtime"
    elif campaign and campaign.session.open:
        right = f"Night {campaign.session.number}"
    name = pane.line(("class:title", f" {left}"), width=max(2, pane.width - len(right) - 2))
    return [*name, ("class:title", f"{right} ".rjust(pane.width - width_of(name)))]


def _beads(filled: int, size: int, room: int, style: str) -> list[tuple[str, str]]:
    return [(style, FULL * filled), ("", padded(EMPTY * (size - filled), room - filled))]


def _name_width(things: Sequence[Clock | Character]) -> int:
    return min(_WIDEST_NAME, max((columns(thing.name) for thing in things), default=0))


def _rules(clock: Clock) -> str:
    """What it does by itself, and then its colour."""
    lines = sorted(clock_lines(clock), key=lambda line: not line[0])
    return joined(f"{label}: {text}" if label else text for label, text in lines)


def _clock(pane: Pane, enemy: Encounter, number: int, in_full: bool) -> list[Line]:
    clock, room = enemy.clocks[number], max(each.size for each in enemy.clocks)
    name = padded(clock.name, _name_width(enemy.clocks))
    if not clock.is_open:
        beads = padded(FULL * clock.filled + EMPTY * (clock.size - clock.filled), room)
        state = "fled" if clock.fled else "full"
        return [pane.line(("class:dim", f"{number + 1:>2} {beads} {name}  {state}"))]
    tags = ["locked"] if enemy.is_locked(clock) else []
    tags += ["hidden"] if clock.hidden else []
    head = [
        ("", f"{number + 1:>2} "),
        *_beads(clock.filled, clock.size, room, "class:ticks"),
        ("class:boss" if clock.kind == "boss" else "bold", f" {name} "),
        *(("class:rule", f" [{badge}]") for badge in badges(clock)),
        *(("", f" ({tag})") for tag in tags),
    ]
    whole = pane.line(*head, ("class:dim", f" {_rules(clock)}"))
    if not in_full or width_of(whole) < pane.width - 1:
        return [whole]
    return [pane.line(*head), *pane.wrapped([Para(_rules(clock), indent=3, hang=0, tone="dim")])]


def _fighter(pane: Pane, campaign: Campaign, fight: Fight, who: Character, room: int) -> Line:
    waiting = who.name in fight.waiting
    armor = ", ".join(who.armor_left) or "no armor"
    pieces = [
        ("class:waiting", " > " if waiting else "   "),
        ("bold" if waiting else "", f"{padded(who.name, room)} "),
        *_beads(who.ticks, campaign.rules.card_clock, 0, "class:hurt"),
        ("class:dim", "  stress "),
        ("", f"{who.stress}/{campaign.stress_boxes(who)}".ljust(5)),
        ("class:alarm", f"{who.pending_harm} harm pending " if who.pending_harm else ""),
        ("class:dim", f"{armor}  "),
        ("class:hurt", ", ".join(map(harm_words, sorted(who.harm, key=lambda h: -h.level)))),
    ]
    return pane.line(*pieces)


def _standing(campaign: Campaign, fight: Fight) -> list[Block]:
    if not campaign.encounter().open_clocks:
        return [Para(" Close it with: fight end", "The fight is won.", indent=1)]
    blocks: list[Block] = [Para(", ".join(fight.waiting) + ".", "To act: ", indent=1)]
    for gives, names in (("effect", fight.set_up_effect), ("position", fight.set_up_position)):
        if names:
            blocks.append(Para(", ".join(names) + ".", f"Set up for +1 {gives}: ", indent=1))
    if coming := round_end_words(campaign):
        blocks.append(Para(", ".join(coming) + ".", "At this round's end: ", indent=1, tone="warn"))
    if alone := [f"{each.name} {gauge(each.filled, each.size)}" for each in campaign.score_clocks]:
        blocks.append(Para(", ".join(alone) + ".", "This score: ", indent=1))
    return blocks


def _fight(pane: Pane, campaign: Campaign, fight: Fight, height: int) -> list[Line]:
    """As much as fits: every rule in full, or a line for each clock, or two columns."""
    enemy = campaign.encounter()
    crew = [who for who in campaign.everyone if who.name in fight.crew]
    cards = [_fighter(pane, campaign, fight, who, _name_width(crew)) for who in crew]
    below = pane.wrapped(_standing(campaign, fight))
    below += pane.wrapped(duel_view(campaign, campaign.duel)) if campaign.duel else []
    numbers = range(len(enemy.clocks))
    in_full = [line for n in numbers for line in _clock(pane, enemy, n, True)]
    brief = [line for n in numbers for line in _clock(pane, enemy, n, False)]
    layouts = (
        [*in_full, [], *cards, *below],
        [*brief, [], *cards, *below],
        [*brief, *cards, *below],
        [*pane.two_columns(brief), *cards, *below],
        [*pane.two_columns(brief), *pane.two_columns(cards), *below],
    )
    return next((lines for lines in layouts if len(lines) <= height), layouts[-1])


def board(pane: Pane, campaign: Campaign, height: int) -> list[Line]:
    if campaign.fight:
        lines = _fight(pane, campaign, campaign.fight, height)
    elif campaign.duel:
        lines = pane.wrapped(
            [*duel_view(campaign, campaign.duel), Para("Next: duel turn", tone="dim")]
        )
    else:
        lines = pane.wrapped(campaign_view(campaign))
    if len(lines) > height:
        lines = [line for line in lines if line]
    if len(lines) > height:
        lines[max(0, height - 1) :] = [pane.line(("class:dim", " Type show to see the rest."))]
    return lines
