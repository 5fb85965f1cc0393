"""Entering an earlier roll again, and playing what followed with the same dice."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from bstprep.app.aiming import can_be_attacked
from bstprep.app.game import Game, Result
from bstprep.app.recording import Move, played, recall, record
from bstprep.app.renaming import PEOPLE, renamed_in, under_earlier_names
from bstprep.errors import Malformed, Refused, UserError
from bstprep.model.campaign import Campaign
from bstprep.model.events import Event, Redone, Rolled, Undone
from bstprep.model.matching import candidates
from bstprep.model.wording import listed
from bstprep.rules.fights.roll import Attempt, roll
from bstprep.store.history.changes import Change, differences, reversal
from bstprep.store.history.entries import Entry, Replay, Step

_FURTHEST_BACK = 100
_ENDS_THE_SEARCH = ("fight_started", "score_started", "downtime_started")
# True only at the moment they are told, so those of the last step alone are kept.
_PASSING = ("standing", "harm_pending", "harm_reminder", "round_ended")


class Fix(NamedTuple):
    """A fix worked out and not yet saved. `before` is the state that the roll met."""

    before: Campaign
    attempt: Attempt
    campaign: Campaign
    events: list[Event]
    replay: Replay
    revision: str
    warnings: list[str]


def _back_to_the_roll(game: Game, who: str) -> tuple[Rolled, list[Entry]]:
    """Their last roll, and every command from that one on."""
    since: list[Entry] = []
    for entry in islice(game.file.history.story(), _FURTHEST_BACK):
        since.insert(0, entry)
        renamed = renamed_in(entry["changes"], PEOPLE)
        who = next((old for old, new in renamed if new == who), who)
        for event in entry["events"]:
            if event["type"] == "roll" and event["who"] == who:
                return event, since
            if event["type"] == "roll" and any(each["who"] == who for each in event["group"]):
                raise Refused(
                    f"{who} last rolled in {event['who']}'s group action. "
                    f"Enter the whole of it again, starting with {event['who']}."
                )
        if any(event["type"] in _ENDS_THE_SEARCH for event in entry["events"]):
            break
    raise Refused(f"{who} has made no roll lately, so there is none to fix.")


def _without(game: Game, campaign: Campaign, changes: Sequence[Change]) -> Campaign:
    """Raises `Refused` unless every value is still as these changes left it."""
    data, _, already_back = reversal(campaign, changes, False)
    if already_back:
        raise Refused(f"{already_back[0]} is not as it was left.")
    return game.equip(Campaign.model_validate(data))


def _as_entered(game: Game, before: Campaign, entry: Entry) -> Attempt | None:
    """None for a roll saved by a release that did not record its arguments."""
    moves = recall(entry.get("call", ()), game.library(before))
    return next((move.named["attempt"] for move in moves if move.rule is roll), None)


def _corrected(entered: Attempt | None, typed: Attempt, given: Collection[str]) -> Attempt:
    """With dice, it is the whole roll anew. Without, what was `given` amends the one entered."""
    if typed.dice.stated:
        return typed
    if not entered or typed.group:
        raise Refused(f"Give {typed.who}'s dice again too.")
    dice = entered.dice._replace(extra=entered.dice.extra + typed.dice.extra)
    changes = {key: getattr(typed, key) for key in given}
    return entered._replace(who=typed.who, dice=dice, on=None)._replace(**changes)


def _dropped(before: Campaign, was: Rolled, attempt: Attempt) -> list[str]:
    """Allies lose their turn with the group action, which is easy to overlook."""
    kept = [before.who(name).name for name, _ in attempt.group]
    gone = [each["who"] for each in was["group"][1:] if each["who"] not in kept]
    return (
        [f"The fixed roll leaves out {listed(gone)}, who had rolled in the group."] if gone else []
    )


def _retargeted(campaign: Campaign, argument: object) -> object:
    """A roll whose clock the fix has filled or locked goes to the next one."""
    if isinstance(argument, Attempt) and argument.on is not None and campaign.fight:
        enemy = campaign.encounter()
        found = candidates(argument.on, [clock.name for clock in enemy.clocks])
        clock = enemy.numbered(argument.on) or (enemy.clocks[found[0]] if found else None)
        if clock and not can_be_attacked(campaign, clock.name):
            return argument._replace(on=None)
    return argument


def _again(game: Game, campaign: Campaign, entry: Entry) -> tuple[Campaign, list[Event]] | None:
    """None if there is no way to play it again."""
    if moves := recall(entry.get("call", ()), game.library(campaign)):
        aimed = [
            move._replace(named={key: _retargeted(campaign, v) for key, v in move.named.items()})
            for move in moves
        ]
        return played(campaign, aimed)
    # With no rule to play, its changes are made again by value.
    backwards = [
        change | {"before": change["after"], "after": change["before"]}
        for change in reversed(entry["changes"])
    ]
    try:
        return _without(game, campaign, backwards), entry["events"]
    except (Refused, ValueError):
        return None


def _step(entry: Entry, was: Campaign, now: Campaign, told: list[Event], call: list[Any]) -> Step:
    """The entry as it went the second time. It keeps its place in the story."""
    return Step(
        command=entry["command"],
        night=entry["night"],
        time=entry["time"],
        events=told,
        changes=list(differences(was, now)),
        call=call,
    )


def plan_fix(game: Game, anew: Attempt, given: Collection[str]) -> Fix:
    """What no longer applies, such as resisting harm that never comes, is undone and said to be."""
    if not (given or anew.dice.stated or anew.dice.extra):
        raise Malformed("Give the roll as it should have been, as in: fix ash 5 knife")
    game.expect_abilities()
    now, revision = game.snapshot()
    was, (wrong, *later) = _back_to_the_roll(game, anew.who)
    advice = f"Take it back with `undo {1 + len(later)}`, and enter the rolls again."
    changes = [change for entry in (wrong, *later) for change in entry["changes"]]
    try:
        before = _without(game, now, changes)
        before.who(was["who"])
    except (Refused, ValueError):
        cause = "The file has been edited by hand since that roll, so it cannot be fixed."
        raise Refused(cause, hint=advice) from None
    typed = under_earlier_names(anew, changes)
    attempt = _corrected(_as_entered(game, before, wrong), typed, given)
    if attempt.on is None and attempt.attacks and not attempt.set_up:
        attempt = attempt._replace(on=was["target"])
    campaign, told = roll(before, attempt)
    steps = [_step(wrong, before, campaign, told, record([Move.of(roll, attempt)]))]
    lasting = [event for event in told if event["type"] not in _PASSING]
    events = [Undone(type="undone", command="roll", events=wrong["events"]), *lasting]
    for entry in later:
        command = entry["command"]
        try:
            again = _again(game, campaign, entry)
        except UserError:
            events.append(Undone(type="undone", command=command, events=entry["events"]))
            continue
        if not again:
            cause = f"The {command} that followed that roll cannot be played again."
            raise Refused(cause, hint=advice)
        after, told = again
        steps.append(_step(entry, campaign, after, told, entry.get("call", [])))
        events.append(Redone(type="redone", command=command, events=told))
        campaign = after
    events += [event for event in steps[-1]["events"] if event["type"] in _PASSING]
    replay = Replay(replaces=[entry["id"] for entry in (wrong, *later)], steps=steps)
    return Fix(before, attempt, campaign, events, replay, revision, _dropped(before, was, attempt))


def commit_fix(game: Game, fix: Fix) -> Result:
    """One step in the history, so that one undo takes it back."""
    result = game.commit("fix", lambda _: (fix.campaign, fix.events), fix.revision, fix.replay)
    return replace(result, warnings=[*fix.warnings, *result.warnings])
