"""The few questions that set up a new campaign. Enter skips any of them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from bstprep.app import typed
from bstprep.app.asking import Question, Stopped, TryAgain
from bstprep.app.recording import Move, played
from bstprep.app.table import Table
from bstprep.errors import Malformed
from bstprep.model.campaign import Campaign
from bstprep.model.spelling import fold
from bstprep.model.words import APPROACHES
from bstprep.rules import house, roster
from bstprep.rules.corrections import Setting
from bstprep.rules.duels.calling_out import approaches_from_dots

_GAMES = ("clocks", "duels", "both")
_EXAMPLE = "Vex, Cutter, skirmish 2 command 1"


def _read_name(answer: str) -> str:
    if fold(answer) in ("quit", "exit"):
        raise Stopped
    return typed.label(answer)


def ask_name(table: Table) -> str:
    """Blank if they skip it."""
    return table.ask(Question("What is the crew called? (Enter to skip)", _read_name))


def _read_games(answer: str) -> str:
    answer = {"1": "clocks", "2": "duels", "3": "both", "": "clocks"}.get(answer, fold(answer))
    wants_clocks = "clock" in answer or "blades" in answer
    wants_duels = "duel" in answer or "blood" in answer or "bst" in answer
    if wants_clocks or wants_duels:
        return "both" if wants_clocks and wants_duels else "duels" if wants_duels else "clocks"
    return typed.one_of(answer, _GAMES, "Type clocks, duels or both.")


def _read_character(table: Table, campaign: Campaign, duels: bool, answer: str) -> list[Move]:
    """The rules that add them. They are tried here, so that a slip is asked about again."""
    if fold(answer) in ("", "done", "no", "none"):
        return []
    advice = f"Write a name, then any playbook and dots, as in: {_EXAMPLE}."
    try:
        call = table.read(f"add pc {answer}")
    except Malformed:
        raise TryAgain(advice) from None
    if call.name != "pc add":
        raise TryAgain(advice)
    name = typed.name_of(call.named["name"])
    edges = table.library(campaign).edges()
    given = typed.read_settings(call.named["settings"], needed=False)
    moves = [Move.of(roster.add_character, name, given, edges)]
    who = played(campaign, moves).campaign.characters[-1]
    if duels and who.has_actions and not who.plays_duels:
        spread = map(str, approaches_from_dots(who))
        ratings = list(map(Setting, APPROACHES, spread))
        moves = [Move.of(roster.add_character, who.name, [*given, *ratings], edges)]
    return moves


def _answers(table: Table, crew_name: str | None) -> Iterator[Move]:
    campaign = table.load()
    if name := ask_name(table) if crew_name is None else crew_name:
        yield Move.of(house.set_crew, [Setting("name", name)])
    prompt = "Do you play clock fights, Blood, Sweat & Tears duels, or both? (Enter for clocks)"
    duels = table.ask(Question(prompt, _read_games, _GAMES)) != "clocks"
    prompt = f"A character, as in: {_EXAMPLE} (Enter to skip)"
    while moves := table.ask(Question(prompt, partial(_read_character, table, campaign, duels))):
        yield from moves
        campaign = played(campaign, moves).campaign
        prompt = f"{campaign.characters[-1].name} is in. Who else? (Enter when that is everyone)"


def ask_about_crew(table: Table, crew_name: str | None) -> list[Move]:
    """What the answers make of the open campaign. Those given before stopping are kept."""
    table.game.expect_abilities()
    moves = []
    keeps_count = True
    with suppress(Stopped):
        for move in _answers(table, crew_name):
            moves.append(move)
        prompt = "Keep count of heat and rep? (Enter for yes)"
        keeps_count = table.ask(Question(prompt, typed.is_yes, ("yes", "no")))
    if keeps_count:
        moves.append(Move.of(house.set_crew, [Setting("heat", "0"), Setting("rep", "0")]))
    return moves
