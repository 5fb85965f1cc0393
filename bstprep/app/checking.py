"""What `check` finds beyond the problems that stop a file from opening."""

from collections.abc import Iterator
from pathlib import Path

from bstprep.app.game import Game
from bstprep.errors import BrokenFile, Problem
from bstprep.model.campaign import Campaign
from bstprep.model.clock_text import text_warnings
from bstprep.model.consistency import settle
from bstprep.model.matching import nearest
from bstprep.model.wording import listed
from bstprep.rules.duels.humours import unknown_edges
from bstprep.rules.roster import has_usual_spread
from bstprep.store import safeguards
from bstprep.store.decoding import state_guess
from bstprep.store.library import read_content
from bstprep.store.toml.parsing import key_name
from bstprep.store.toml.spans import Outline


def _unknown_abilities(campaign: Campaign) -> Iterator[str]:
    holders = {who.name: who.abilities for who in campaign.everyone}
    for holder, names in [("The crew", campaign.crew.abilities), *holders.items()]:
        for name in names:
            if not campaign.held(name).known:
                close = nearest(name, (ability.name for ability in campaign.ability_book), 0.8)
                advice = f"Did you mean {close}?" if close else "See: bstprep abilities"
                yield f"{holder} has the unknown ability {name}, which changes nothing. {advice}"


def _odd_sheets(game: Game, campaign: Campaign) -> Iterator[str]:
    edges = game.library(campaign).edges()
    for who in campaign.everyone:
        if unknown := unknown_edges(who, edges):
            yield f"{who.name} has {listed(unknown)}, with no rules. See: bstprep gear"
        if not campaign.is_npc(who) and not has_usual_spread(who):
            yield f"{who.name}'s approaches are not a 1, a 2 and a 3."


def _unplayed_text(campaign: Campaign) -> Iterator[str]:
    for encounter in campaign.encounters:
        for clock in encounter.clocks:
            yield from (
                f"{clock.name}, in {encounter.name}: {said}" for said in text_warnings(clock)
            )


def content_doubts(path: Path) -> list[str]:
    guess = list[str]()
    found = [
        f"{effect.name}, in {theme.name}: {said}"
        for theme in read_content(path, guess.append).themes
        for effect in theme.effects
        for said in text_warnings(effect)
    ]
    return found + guess


def doubts(game: Game) -> list[str]:
    """What is allowed, but probably not meant. Raises `BrokenFile` for what is not allowed."""
    file = game.file
    loaded = file.read()
    campaign = game.equip(loaded.campaign)
    # Reading alone cannot see the boxes that abilities add and take away.
    if faults := settle(campaign):
        outline = Outline(loaded.text)
        problems = [Problem(outline.line_of(path), key_name(path), why) for path, why in faults]
        raise BrokenFile(file.name, problems)
    found = [*_odd_sheets(game, campaign), *_unknown_abilities(campaign), *_unplayed_text(campaign)]
    if loaded.style.is_guessed:
        found.append(guess := state_guess(loaded.text, loaded.style, file.name))
        file.warnings = [warning for warning in file.warnings if warning != guess]
    file.check_history()
    _, loss = safeguards.loss_since_last_save(file.path, loaded, file.history.newest())
    if loss:
        found.append(f"{file.name} {loss} To go back to that save: bstprep restore --force")
    return found
