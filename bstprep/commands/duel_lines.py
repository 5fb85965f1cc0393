"""A duel in short lines: calling out, and each reveal of a table that bids with tokens."""

import re
from collections.abc import Sequence
from random import Random
from typing import Annotated

from typer import Option

from bstprep.app.duels import entering, revealed_bids, steps, turn
from bstprep.app.duels.bid_round import ContestRound, InitiativeRound
from bstprep.app.duels.reveal import EXAMPLE, Reveal, Shown
from bstprep.app.game import Snapshot
from bstprep.app.recording import Move, played
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command
from bstprep.errors import Malformed, Refused
from bstprep.model.campaign import Campaign
from bstprep.model.events import Event
from bstprep.model.spelling import fold
from bstprep.model.wording import listed
from bstprep.rules.duels import calling_out, initiative
from bstprep.rules.duels.goals import is_aimed, victim_of
from bstprep.rules.duels.sides import (
    can_buy_in,
    cast_of,
    holder_of,
    left_in,
    may_take_part,
    standing_opponents,
)
from bstprep.views.duel import next_line, short_name
from bstprep.views.terminal import Para

_VIOLENT = (
    r"(?i)(?:attack|hit|strike|stab|cut|slash|shoot|punch|kick|kill|hurt|harm|injure|maim|gut)"
)


def _with_next_line(table: Table, reply: Reply) -> Reply:
    advice = next_line(table.load())
    return reply.followed_by(Para(advice, tone="dim")) if advice else reply


@command("duel call-out", "who call_out clock=an_enemy? environment=ground? a_boss? @fight @!duel")
def call_out(
    table: Table,
    who: o.Who,
    clock: Annotated[Words, argument("[CLOCK]", "By default the only boss.")] = None,
    environment: o.GroundWord = None,
) -> Reply:
    """Duel a boss or special enemy of the fight. Their wounds tick their clock.

    A player with no approaches is offered a 3, 2 and 1, ranked by their best action behind each:
    skirmish, wreck or command for Power; finesse, prowl, hunt or tinker for Technique; the rest
    for Cunning. Ties go in that order.

    bstprep duel call-out ash knife
    """
    name = " ".join(clock or ())
    campaign = table.load()
    # Whatever would be refused is refused before anyone is asked about approaches.
    calling_out.call_out(campaign, who, name, environment)
    entering.offer_approaches(table, [campaign.who(who).name], table.console.follows_up)
    return _with_next_line(table, table.play(calling_out.call_out, who, name, environment))


def _named_in_goals(campaign: Campaign, said: Reveal) -> list[str]:
    """The GM's characters whom a goal is aimed at, or mentions by their whole name."""
    names = []
    for each in said.shown:
        if is_aimed(campaign, each.goal):
            victim = victim_of(campaign, campaign.who(each.who), each.goal)
            names += [victim.name] if victim and campaign.is_npc(victim) else []
        elif not campaign.duel:
            names += [
                n.name for n in campaign.npcs if f" {fold(n.name)} " in f" {fold(each.goal)} "
            ]
    return names


def _taking_part(campaign: Campaign, said: Reveal) -> list[str]:
    """Those who bought in; or else those named, and the GM's characters who are in the duel."""
    if holder_of(campaign):
        return [who.name for who in may_take_part(campaign)]
    staying = [who.name for who in left_in(campaign) if campaign.is_npc(who)]
    return list(dict.fromkeys([*said.names, *_named_in_goals(campaign, said), *staying]))


def _buy_in(table: Table, campaign: Campaign, said: Reveal, luck: Random) -> list[Move]:
    names = _taking_part(campaign, said)
    if len(names) < 2 and not campaign.duel:
        raise Malformed(f"Nobody is against {names[0]}.", hint=f"Name them too, as in: {EXAMPLE}")
    able = [who for who in left_in(campaign) if can_buy_in(campaign, who)]
    left_out = [who.name for who in able if who.name not in names]
    bidding = [each.who for each in said.shown if each.bid and each.bid.total]
    if left_out and all(campaign.is_npc(campaign.who(name)) for name in bidding):
        # Otherwise the GM's side would take a turn, and give a wound, on half a line.
        raise Malformed(
            f"The line has nothing for {listed(left_out)}.",
            hint="Put every buy-in on one line, with out for anyone who passes.",
        )
    if left_out:
        table.warn(f"The line has nothing for {listed(left_out)}, who did not buy in.")
    bids = InitiativeRound(table.game, Snapshot(campaign, ""), names, said.ground)
    revealed_bids.enter_buy_ins(bids, said, luck)
    try:
        played(campaign, [bids.move()])
    except initiative.Tied as tie:
        if not table.console.can_ask:
            advice = f'Repeat the line, and end it with ", {tie.names[0]} first".'
            raise Refused(tie.cause, hint=advice) from None
        bids.winner = steps.ask_who_is_first(table, tie.names)
    moves = [bids.move()]
    after = played(campaign, moves).campaign
    if holder_of(after) and all(map(after.is_npc, may_take_part(after))):
        # No player bought in, so there is nothing more for the table to reveal.
        left_open = all(not said.of(who.name).has_answer for who in may_take_part(after))
        moves += _contest(table, after, Reveal([]), luck) if left_open else []
    return moves


def _contest(table: Table, campaign: Campaign, said: Reveal, luck: Random) -> list[Move]:
    names = _taking_part(campaign, said)
    if not holder_of(campaign):
        if len(names) < 2:
            raise Malformed(f"Nobody is against {names[0]}.", hint="Name their opponent too.")
        table.warn("Nobody held the turn, so this contest had no buy-ins.")
    bids = ContestRound(table.game, Snapshot(campaign, ""), names, said.ground)
    absent = [name for name in names if name not in [*said.names, bids.holder]]
    left_out = [name for name in absent if not campaign.is_npc(campaign.who(name))]
    revealed_bids.enter_contest(bids, said, luck, left_out)
    if bids.waiting:
        raise Malformed(f"{bids.holder} holds the turn. Give their approach and bid, or write out.")
    if left_out:
        table.warn(f"The line has nothing for {listed(left_out)}, who sat this contest out.")
    for remark in bids.remarks():
        table.warn(remark)
    return [bids.move()]


def _open(table: Table, said: Reveal) -> Reply:
    """Names alone call out a clock, begin a duel or join one."""
    campaign = table.load()
    moves = entering.call_outs(campaign, said.names, said.ground)
    called = [who.name for who in cast_of(played(campaign, moves).campaign)] if moves else []
    if others := [name for name in said.names if name not in called and campaign.whom(name)]:
        moves.append(Move.of(initiative.join_duel, others, said.ground))
    # Whatever would be refused is refused before anyone is asked about approaches.
    played(campaign, moves)
    entering.offer_approaches(table, said.names, table.console.follows_up)
    return _with_next_line(table, table.play_all(moves))


def _is_contest(campaign: Campaign, said: Reveal) -> bool:
    return bool(holder_of(campaign)) or said.has_approaches or said.stage == "contest"


def _goal_won(events: Sequence[Event]) -> tuple[str, str]:
    """Who got their goal, and what it was. Both are blank after a tie."""
    for event in events:
        if event["type"] == "unopposed":
            return event["who"], event["goal"]
        for side in event["sides"] if event["type"] == "contest" else []:
            if side["who"] == event.get("winner"):
                return side["who"], side["goal"]
    return "", ""


def _unwounded_hint(campaign: Campaign, reply: Reply) -> list[Para]:
    """A goal such as "stab him" reads like a wound, but only the word "wound" gives one."""
    winner, goal = _goal_won(reply.events)
    victims = standing_opponents(campaign, campaign.who(winner)) if winner else []
    if not victims or not re.match(_VIOLENT, goal):
        return []
    victim = short_name(campaign, victims[0]) if len(victims) == 1 else "NAME"
    return [Para(f"That goal gave no wound. If it should, type: wound {victim}", tone="dim")]


@command(
    "duel reveal",
    "shown=bids environment=ground? stage=stage? duel? bidding?",
    "call_out shown=duellists environment=ground? start? join? bidding?",
    "shown=duellists versus environment=ground? @!fight",
    "environment=ground shown=anyone duel? bidding? set? @duel",
)
def reveal(
    table: Table,
    shown: Annotated[list[Shown], o.in_short("WORD...", "Each name, then what they bid.")],
    environment: o.GroundWord = None,
    stage: Annotated[str, Option(hidden=True)] = "",
    seed: o.Seed = None,
) -> Reply:
    """Enter what the table's tokens show: first the buy-ins, then the contest.

    The words `duel reveal` can be left out. Names alone begin a duel. bstprep bids for any of the
    GM's characters who has no bid in the line. In a contest give each an approach, a bid and a
    goal, or `helps NAME`, or `out`.

    bstprep duel reveal ash 3b delvin 4t bravo
    """
    seen = entering.with_stand_ins(table.load())
    said = Reveal(shown, environment, stage)
    for each in shown:
        each.require_one_answer()
    if said.is_names_only:
        return _open(table, said)
    if said.stage == "buy-ins" and (holder := holder_of(seen)):
        raise Refused(f"The buy-ins are paid, and {holder} holds the turn.", hint=next_line(seen))
    if secret := revealed_bids.left_to_bstprep(seen, said, _taking_part(seen, said)):
        # A preview must not give away what bstprep will bid.
        in_secret = f"bstprep bids for {listed(who.name for who in secret)}."
        table.require_for_real(f"{_read_back(seen, said)} {in_secret}")
    named = [*said.names, *_named_in_goals(seen, said)]
    entering.offer_approaches(table, named, table.console.follows_up)
    campaign, revision = table.game.snapshot()
    moves = entering.call_outs(campaign, named, said.ground)
    campaign = played(campaign, moves).campaign
    is_contest = _is_contest(campaign, said) and said.stage != "buy-ins"
    moves += (_contest if is_contest else _buy_in)(table, campaign, said, table.random(seed))
    reply = table.play_all(moves, revision)
    after = table.load()
    if holder_of(after):
        return _with_next_line(table, reply)
    return turn.with_recoups(table, reply.followed_by(*_unwounded_hint(after, reply)), asks=False)


def _read_back(campaign: Campaign, said: Reveal) -> str:
    stage = "Contest" if _is_contest(campaign, said) else "Buy-ins"
    ground = f" on {said.ground} ground" if said.ground else ""
    parts = [each.in_words() for each in said.shown if each.in_words() != each.who]
    return f"{stage}{ground}: {'; '.join(parts)}."
