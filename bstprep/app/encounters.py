"""Building an encounter, and keeping or starting the one that was built."""

import os
from collections.abc import Iterator, Sequence
from itertools import cycle
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from bstprep.app import fitting
from bstprep.app.fitting import Judge
from bstprep.app.game import Game
from bstprep.app.recording import Move
from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Theme
from bstprep.model.encounter import Encounter
from bstprep.model.faction import Faction
from bstprep.model.matching import unused
from bstprep.model.past_boss import PastBoss
from bstprep.model.spelling import fold
from bstprep.model.wording import counted
from bstprep.odds.battle import Battle, muster
from bstprep.odds.forecast import Difficulty
from bstprep.rules.encounters import generate, memory
from bstprep.rules.encounters.dealing import OutOfEffects
from bstprep.rules.encounters.deck import Deck, Slot, luck
from bstprep.rules.encounters.generate import Recipe
from bstprep.store.library import Library

# For a faction whose name gives no clue.
_USUAL_THEME = "gang"


class Request(NamedTuple):
    """What the GM asked for. What is left blank comes from the faction, or from chance."""

    tier: int | None = None
    extras: tuple[Slot, ...] = ()
    theme: str = ""
    faction: str = ""
    difficulty: Difficulty | None = None
    harsh: bool = False
    seed: int | None = None
    content: Path | None = None
    # The saved encounter that this one is to take the place of.
    replacing: str = ""
    # Who will fight it, if not the whole crew.
    crew: Sequence[str] = ()
    minutes: int | None = None
    # What is already known of the place, such as "place: indoors". No effect may contradict it.
    scene: Sequence[str] = ()
    # The names of effects that must not be drawn.
    avoid: Sequence[str] = ()
    # Who the enemy's rank and file are, such as "the traders' guards".
    people: str = ""


class Drawn(NamedTuple):
    """An encounter that is not saved yet. One that the GM wrote has no seed."""

    encounter: Encounter
    request: Request
    seed: int | None = None
    remarks: tuple[str, ...] = ()
    # It may have worked out the odds already.
    judge: Judge | None = None


def faction_of(campaign: Campaign | None, typed: str) -> Faction | None:
    if typed and not campaign:
        raise Refused("A faction belongs to a campaign.", hint="Make one with: bstprep new NAME")
    return campaign.faction(typed) if campaign and typed else None


def faction_theme(library: Library, faction: Faction) -> tuple[str, str]:
    """Its theme, and what to tell the GM if that is a guess. The guess is the same every time."""
    if faction.theme:
        return library.theme_name(faction.theme), ""
    from bstprep.rules.encounters.faction_theme import suggested_theme

    stocked = library.stocked_themes()
    if theme := suggested_theme(faction.name, stocked):
        guess = f"its name suggests {theme}"
    else:
        by_luck = generate.lucky_theme(stocked, luck(0, fold(faction.name)))
        theme = _USUAL_THEME if _USUAL_THEME in stocked else by_luck
        guess = f"{theme} is only a guess"
    remedy = f'bstprep faction set "{faction.name}" theme={theme}'
    return theme, f"{faction.name} has no theme, and {guess}. To keep or change it: {remedy}"


def _boss_remark(boss: PastBoss, is_back: bool, was_met: bool) -> str:
    where = f" in {boss.encounter}" if boss.encounter else ""
    if not was_met:
        return f"{boss.name} also waits{where}, and has the same effect and move here."
    if boss.fate == "beaten" and not is_back:
        return (
            f"{boss.name} was beaten{where}, so someone else leads. "
            f'To bring them back anyway, add --boss "{boss.name}".'
        )
    fate = {"beaten": "beaten", "fled": "last seen fleeing", "at-large": "last seen"}[boss.fate]
    return f"{boss.name}, {fate}{where}, is back with the same effect and move."


def _time_remarks(built: Encounter, judge: Judge, minutes: int) -> Iterator[str]:
    wanted = counted(minutes, "minute")
    if any(clock.head_start for clock in built.clocks):
        yield f"The enemy is caught unready: tier clocks start part full, for a fight of {wanted}."
    taken = judge(built.clocks).minutes
    if isfinite(taken) and not fitting.fits(taken, minutes):
        advice = "Lower the tier or drop" if taken > minutes else "Raise the tier or add"
        yield (
            f"This is the nearest found to {wanted}, and takes about {taken:.0f}. "
            f"{advice} an enemy to get closer."
        )


def _single_out(encounter: Encounter, crew: Sequence[Character], seed: int) -> None:
    """Left blank, the mark would be the first character in every fight."""
    hunters = (c for c in encounter.clocks if any(t.who == "mark" for t in c.triggers))
    marks = sorted((who.name for who in crew), key=lambda name: luck(seed, name))
    for clock, mark in zip(hunters, cycle(marks)):
        clock.mark = mark


def _crew(campaign: Campaign | None, request: Request) -> Battle:
    """Who the fight is judged for. A plain draw for a crew too big for odds uses a typical one."""
    unnamed = Encounter(name="?")
    try:
        return muster(campaign, unnamed, names=request.crew)
    except Refused:
        if request.difficulty or request.minutes or not campaign:
            raise
        return muster(None, unnamed)._replace(rules=campaign.rules)


def _built(
    campaign: Campaign | None, request: Request, judge: Judge, themes: Sequence[Theme], seed: int
) -> Encounter:
    recipe = Recipe(request.tier or 0, request.extras, request.harsh)
    used = memory.used_effects(campaign, seed, request.replacing) if campaign else []
    deck = Deck(themes, request.theme, seed, used, request.scene, request.avoid, request.people)
    if request.minutes:
        built = fitting.timed(recipe, deck, judge, request.minutes, request.difficulty)
    elif request.difficulty:
        built = fitting.of_difficulty(recipe, deck, judge, request.difficulty)
    else:
        built = fitting.brisk(recipe, deck, judge)
    title = next(each.title for each in themes if each.name == request.theme)
    built.name = title or request.theme
    built.faction = request.faction
    built.seed = str(seed)[: limits.NAME]
    if campaign:
        _single_out(built, [*map(campaign.who, request.crew)] or campaign.scoundrels, seed)
        memory.keep_secrets(campaign, built)
    return built


def draw(game: Game, campaign: Campaign | None, request: Request) -> Drawn:
    seed = int.from_bytes(os.urandom(4)) % 100_000 if request.seed is None else request.seed
    faction = faction_of(campaign, request.faction)
    library = game.library(campaign, request.content)
    extras = request.extras
    remarks = []
    if request.theme:
        theme = library.theme_name(request.theme)
    elif faction:
        theme, guess = faction_theme(library, faction)
        remarks += [guess] if guess else []
    else:
        theme = generate.lucky_theme(library.stocked_themes(), seed)
    if campaign:
        extras, past = memory.cast(campaign, faction, extras, seed, request.replacing)
        back = {fold(slot.name) for slot in extras}
        met = [*memory.known_bosses(campaign), *memory.known_bosses(campaign, faction)]
        remarks += [_boss_remark(boss, fold(boss.name) in back, boss in met) for boss in past]
    settled = request._replace(
        tier=faction.tier if faction and request.tier is None else request.tier,
        extras=extras,
        theme=theme,
        faction=faction.name if faction else "",
    )
    names = [slot.effect.name if slot.effect else slot.name for slot in extras if slot.name]
    judge = Judge(_crew(campaign, request))
    try:
        built = _built(campaign, settled, judge, library.themes_for(theme, names), seed)
    except OutOfEffects:
        built = _built(campaign, settled, judge, library.themes(), seed)
    if request.minutes:
        remarks += _time_remarks(built, judge, request.minutes)
    return Drawn(built, request, seed, tuple(remarks), judge)


def named(campaign: Campaign, encounter: Encounter, name: str | None) -> Encounter:
    """With no name given, it takes one that is free."""
    name = name or unused(encounter.name, (each.name for each in campaign.encounters))
    return encounter.model_copy(update={"name": name})


def keeping(
    encounter: Encounter, replace: bool = False, start: bool = False, crew: Sequence[str] = ()
) -> list[Move]:
    """Saving and starting are one step, so that one undo takes back both."""
    from bstprep.rules.encounters.saved import save_encounter
    from bstprep.rules.fights.fight import start_fight

    save = Move.of(save_encounter, encounter, replace)
    return [save, Move.of(start_fight, encounter.name, crew)] if start else [save]
