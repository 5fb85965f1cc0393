"""Building an encounter, and keeping or starting the one that was built."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bstprep.app.game import Game
from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Encounter
from bstprep.model.events import Event
from bstprep.model.matching import unused
from bstprep.model.ruleset import Ruleset
from bstprep.odds.battle import muster
from bstprep.odds.forecast import Difficulty
from bstprep.rules.fights import generate
from bstprep.store.transaction import Play


class Request(NamedTuple):
    """What the GM asked for. What is left blank comes from the faction, or from chance."""

    tier: int | None = None
    extras: tuple[generate.Slot, ...] = ()
    theme: str = ""
    faction: str = ""
    difficulty: Difficulty | None = None
    harsh: bool = False
    seed: int | None = None
    content: Path | None = None


class Drawn(NamedTuple):
    """An encounter that is not saved yet. One that the GM wrote has no seed."""

    encounter: Encounter
    request: Request
    seed: int | None = None
    remarks: tuple[str, ...] = ()


def draw(game: Game, campaign: Campaign | None, request: Request) -> Drawn:
    seed = int.from_bytes(os.urandom(4)) % 100_000 if request.seed is None else request.seed
    recipe = generate.Recipe(request.tier or 0, request.extras, request.harsh)
    themes = game.library(campaign, request.content).themes()
    theme = generate.choose_theme(themes, request.theme, seed)
    deck = generate.Deck(themes, theme.name, seed)
    built = generate.build(recipe, deck, campaign.rules if campaign else Ruleset())
    if request.difficulty:
        from bstprep.odds.difficulty import fit

        built = fit(recipe, deck, muster(campaign, built), request.difficulty, seed)
    built.name = theme.title or theme.name
    return Drawn(built, request, seed)


def last_drawn(game: Game) -> Drawn:
    drawn: Drawn | None = game.drawn
    if not drawn:
        raise Refused("No encounter is waiting.", hint="Draw one with: bstprep encounter 2 --boss")
    return drawn


def draw_again(game: Game, campaign: Campaign | None) -> Drawn:
    """Other clocks for what was last asked for."""
    drawn = last_drawn(game)
    if drawn.seed is None:
        raise Refused(f"You wrote {drawn.encounter.name} yourself, so there is nothing to redraw.")
    return draw(game, campaign, drawn.request._replace(seed=None))


def named(campaign: Campaign, encounter: Encounter, name: str | None) -> Encounter:
    """With no name given, it takes one that is free."""
    name = name or unused(encounter.name, (each.name for each in campaign.encounters))
    return encounter.model_copy(update={"name": name})


def keeping(
    encounter: Encounter, replace: bool = False, start: bool = False, crew: Sequence[str] = ()
) -> Play:
    """Saving and starting are one step, so that one undo takes back both."""
    from bstprep.rules.fights.saved_encounters import save_encounter

    def play(campaign: Campaign) -> tuple[Campaign, list[Event]]:
        saved = save_encounter(campaign, encounter, replace)
        if not start:
            return saved
        from bstprep.rules.fights.fight import start_fight

        started = start_fight(saved.campaign, encounter.name, crew)
        return started.campaign, saved.events + started.events

    return play
