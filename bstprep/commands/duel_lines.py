"""A duel in short lines: calling out, and each reveal of a table that bids with tokens."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

from typer import Option

from bstprep.app.duels import entering
from bstprep.app.duels.bid_round import BidRound
from bstprep.app.duels.filling import enter, parts_of, temperament_for
from bstprep.app.duels.recouping import with_recoups
from bstprep.app.duels.reveal import Shown
from bstprep.app.duels.turn import Turn
from bstprep.app.recording import Move, played
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command
from bstprep.errors import Malformed, Refused
from bstprep.model.campaign import Campaign
from bstprep.model.events import Event
from bstprep.model.matching import is_named_in
from bstprep.model.wording import listed
from bstprep.model.words import Ground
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


def _named(campaign: Campaign, said: Sequence[Shown]) -> list[str]:
    """With the GM's characters whom a goal is aimed at, or mentions as the duel begins."""
    names = [each.who for each in said]
    for each in said:
        if is_aimed(campaign, each.goal):
            victim = victim_of(campaign, campaign.who(each.who), each.goal)
            names += [victim.name] if victim and campaign.is_npc(victim) else []
        elif not campaign.duel:
            names += [who.name for who in campaign.npcs if is_named_in(who.name, each.goal)]
    return names


def _taking_part(campaign: Campaign, said: Sequence[Shown]) -> dict[str, Shown]:
    """Those who bought in; or else those named, and the GM's characters who are in the duel."""
    if holder_of(campaign):
        names = [who.name for who in may_take_part(campaign)]
    else:
        names = _named(campaign, said) + [w.name for w in left_in(campaign) if campaign.is_npc(w)]
    given = {each.who: each for each in said}
    return {name: given.get(name, Shown(name)) for name in names}


def _enter_whole(turn: Turn, bids: BidRound, said: Sequence[Shown]) -> None:
    """The line must leave nobody to be asked."""
    enter(bids, parts_of(bids, said), turn.luck, in_short=True)
    if bids.holder in bids.waiting:
        raise Malformed(f"{bids.holder} holds the turn. Give their approach and bid, or write out.")
    if missing := listed(bids.waiting[:1]):
        raise Malformed(f"{missing} has no bid.", hint="Give one, such as 3b, or write out.")


def _buy_in(turn: Turn, said: Sequence[Shown]) -> None:
    campaign = turn.campaign
    names = list(_taking_part(campaign, said))
    if len(names) < 2 and not campaign.duel:
        raise Malformed(
            f"Nobody is against {names[0]}.", hint="Name them too, as in: duel ash 3b vey 4t bravo"
        )
    able = [who for who in left_in(campaign) if can_buy_in(campaign, who)]
    if left_out := listed(who.name for who in able if who.name not in names):
        if all(campaign.is_npc(campaign.who(each.who)) for each in said if any(each.bid or ())):
            # Otherwise the GM's side would take a turn, and give a wound, on half a line.
            raise Malformed(
                f"The line has nothing for {left_out}.",
                hint="Put every buy-in on one line, with out for anyone who passes.",
            )
        turn.table.warn(f"The line has nothing for {left_out}, who did not buy in.")
    bids = turn.buy_ins(names)
    _enter_whole(turn, bids, said)
    try:
        turn.settle(bids)
    except initiative.Tied as tie:
        advice = f'Repeat the line, and end it with ", {tie.names[0]} first".'
        raise Refused(tie.cause, hint=advice) from None
    buyers = may_take_part(turn.campaign)
    typed = [each.who for each in said if each.has_answer]
    if buyers and all(turn.campaign.is_npc(who) and who.name not in typed for who in buyers):
        # No player bought in, so there is nothing more for the table to reveal.
        _contest(turn, [])


def _contest(turn: Turn, said: Sequence[Shown]) -> None:
    campaign = turn.campaign
    names = list(_taking_part(campaign, said))
    if not holder_of(campaign):
        if len(names) < 2:
            raise Malformed(f"Nobody is against {names[0]}.", hint="Name their opponent too.")
        turn.table.warn("Nobody held the turn, so this contest had no buy-ins.")
    named = [holder_of(campaign), *(each.who for each in said), *(w.name for w in campaign.npcs)]
    left_out = [Shown(name, out=True) for name in names if name not in named]
    bids = turn.contest(names)
    _enter_whole(turn, bids, [*said, *left_out])
    if absent := listed(each.who for each in left_out):
        turn.table.warn(f"The line has nothing for {absent}, who sat this contest out.")
    turn.settle(bids)


def _open(table: Table, names: Sequence[str], ground: Ground | None) -> Reply:
    """Names alone call out a clock, begin a duel or join one."""
    campaign = table.load()
    moves = entering.call_outs(campaign, names, ground)
    called = [who.name for who in cast_of(played(campaign, moves).campaign)] if moves else []
    if others := [name for name in names if name not in called and campaign.whom(name)]:
        moves.append(Move.of(initiative.join_duel, others, ground))
    # Whatever would be refused is refused before anyone is asked about approaches.
    played(campaign, moves)
    entering.offer_approaches(table, names, table.console.follows_up)
    return _with_next_line(table, table.play_all(moves))


def _unwounded_hint(campaign: Campaign, events: Sequence[Event]) -> Iterator[Para]:
    """A goal such as "stab him" reads like a wound, but only the word "wound" gives one."""
    contests = [each for each in events if each["type"] == "contest"]
    won = [(s["who"], s["goal"]) for e in contests for s in e["sides"] if s["who"] == e["winner"]]
    won += [(each["who"], each["goal"]) for each in events if each["type"] == "unopposed"]
    for name, goal in won:
        victims = standing_opponents(campaign, campaign.who(name))
        if victims and re.match(_VIOLENT, goal):
            victim = "NAME" if victims[1:] else short_name(campaign, victims[0])
            yield Para(f"That goal gave no wound. If it should, type: wound {victim}", tone="dim")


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
    for each in shown:
        each.require_one_answer()
    if all(each == Shown(each.who) for each in shown):
        return _open(table, [each.who for each in shown], environment)
    seen = entering.with_stand_ins(table.load())
    if stage == "buy-ins" and (holder := holder_of(seen)):
        raise Refused(f"The buy-ins are paid, and {holder} holds the turn.", hint=next_line(seen))
    has_approaches = any(each.approach or each.helps is not None for each in shown)
    is_contest = stage == "contest" if stage else bool(holder_of(seen)) or has_approaches
    parts = _taking_part(seen, shown).values()
    if blind := listed(each.who for each in parts if temperament_for(seen, each)):
        # A preview must not give away what bstprep will bid.
        step = "Contest" if is_contest else "Buy-ins"
        ground = f" on {environment} ground" if environment else ""
        words = "; ".join(each.in_words() for each in shown if each.in_words() != each.who)
        table.require_for_real(f"{step}{ground}: {words}. bstprep bids for {blind}.")
    named = _named(seen, shown)
    entering.offer_approaches(table, named, table.console.follows_up)
    turn = Turn(table, environment, seed)
    turn.play(*entering.call_outs(turn.campaign, named, environment))
    (_contest if is_contest else _buy_in)(turn, shown)
    reply = turn.reply()
    if holder_of(turn.campaign):
        return _with_next_line(table, reply)
    return with_recoups(table, reply.followed_by(*_unwounded_hint(turn.campaign, reply.events)))
