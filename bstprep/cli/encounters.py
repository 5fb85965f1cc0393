"""Building and forgetting encounters."""

import os
import re
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.errors import Malformed, Refused
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Encounter
from bstprep.model.fields import Tier
from bstprep.model.ruleset import Ruleset
from bstprep.model.wording import listed
from bstprep.model.words import PAPERS
from bstprep.odds.battle import muster
from bstprep.odds.forecast import DIFFICULTIES, Difficulty, forecast
from bstprep.rules.fights import generate
from bstprep.views.fight import encounter_view
from bstprep.views.forecast import difficulty_line, forecast_line
from bstprep.views.terminal import Block, Para

Content = Annotated[Path | None, Option(metavar="FILE", help="A file of your own effects.")]


def _boss(typed: str, rules: Ruleset) -> generate.Slot:
    sized = re.fullmatch(r"(?:(.*):)?\s*([0-9]{1,9})\s*", typed, re.DOTALL)
    if not sized:
        return generate.Slot("boss", o.label(typed))
    if int(sized[2]) not in (sizes := sorted({6, 8, *rules.boss_clocks})):
        raise Malformed(
            f"A boss's clock has {listed(map(str, sizes), 'or')} segments, as in Vex:8."
        )
    return generate.Slot("boss", o.label(sized[1] or ""), int(sized[2]))


def _forecast(
    campaign: Campaign | None, built: Encounter, wanted: Difficulty | None
) -> tuple[dict[str, Any] | None, list[str]]:
    try:
        battle = muster(campaign, built)
        expected = forecast(battle)
    except Refused as error:
        return None, [f"none. {error}"]
    lines = [forecast_line(battle, expected)]
    lines += [difficulty_line(wanted, expected, built.tier)] if wanted else []
    return expected._asdict() | {"difficulty": expected.difficulty}, lines


def encounter(
    desk: Desk,
    tier: Annotated[str, Option("--tier", "-t", metavar="N", help="0 to 6, or I to VI.")],
    boss: Annotated[
        list[str] | None, Option(metavar="[NAME[:6|:8]]", help="Add a boss. Repeat for more.")
    ] = None,
    special: Annotated[
        list[str] | None, Option(metavar="[NAME]", help="Add a special enemy. Repeat for more.")
    ] = None,
    hazard: Annotated[
        list[str] | None, Option(metavar="[NAME]", help="Add a hazard. Repeat for more.")
    ] = None,
    theme: Annotated[str, Option(metavar="WORD", help="One from `bstprep themes`.")] = "",
    difficulty: Annotated[
        str | None, o.choice(DIFFICULTIES, help="Pick sizes and effects to suit the crew.")
    ] = None,
    harsh: Annotated[bool, Option("--harsh", help="Let -1s pile up past one of each.")] = False,
    seed: o.Seed = None,
    save: Annotated[str | None, Option(metavar="NAME", help="Keep it in the campaign.")] = None,
    replace: Annotated[bool, Option("--replace", help="Save over one of that name.")] = False,
    pdf: Annotated[Path | None, Option(metavar="FILE", help="Print it to this file.")] = None,
    paper: Annotated[str | None, o.choice(PAPERS, help="For --pdf.")] = None,
    content: Content = None,
) -> None:
    """Build a fight's clocks. No campaign is needed.

    bstprep encounter --tier 2 --boss
    bstprep encounter --tier 3 --boss "Lady Vex:8" --special --theme nobles --save Masquerade
    bstprep encounter --tier 1 --hazard --difficulty fair --pdf fight.pdf
    """
    level, wanted = o.read(Tier(), tier, "--tier"), o.maybe(difficulty, DIFFICULTIES, "difficulty")
    size = o.maybe(paper, PAPERS, "paper")
    campaign = desk.load_if_any() if save is None else desk.load()
    rules = campaign.rules if campaign else Ruleset()
    extras = [generate.Slot("special", o.label(name)) for name in special or ()]
    extras += [generate.Slot("hazard", o.label(name)) for name in hazard or ()]
    extras += [_boss(typed, rules) for typed in boss or ()]
    recipe = generate.Recipe(level, tuple(extras), harsh)

    seed = int.from_bytes(os.urandom(4)) % 100_000 if seed is None else seed
    themes = desk.library(campaign, content).themes()
    chosen = generate.choose_theme(themes, theme, seed)
    deck = generate.Deck(themes, chosen.name, seed)
    built = generate.build(recipe, deck, rules)
    if wanted:
        from bstprep.odds.difficulty import fit

        built = fit(recipe, deck, muster(campaign, built), wanted, seed)
    built.name = chosen.title or chosen.name if save is None else o.name_of(save)
    expected, lines = _forecast(campaign, built, wanted)
    again = f"{seed}. Add --seed {seed} to build these clocks again."

    data = {"tier": level, "seed": seed, "name": built.name, "theme": chosen.name}
    data |= {"clocks": [clock.model_dump() for clock in built.clocks], "forecast": expected}
    words: list[Block] = [*encounter_view(built), Para()]
    words += [Para(" ".join(lines), "Forecast: "), Para(again, "Seed ")]

    def keep(dry_run: bool) -> None:
        from bstprep.rules.fights.saved_encounters import save_encounter

        data["events"] = desk.commit(lambda now: save_encounter(now, built, replace), dry_run)

    if pdf:
        from bstprep.cli.print_job import Press

        # Printing is tried between a trial save and the real one, so a failure changes nothing.
        if save is not None:
            keep(dry_run=True)
        press = Press(desk, campaign, pdf, size)
        printed = press.write(built.name, press.encounter(built, footer=f"Seed {seed}."))
        data["file"] = printed.file
        words.append(printed.words)
    if save is not None:
        keep(dry_run=False)
        words.append(Para(f'Saved. Start it with: bstprep fight start "{built.name}"'))
    desk.answer(lambda: data, lambda: words)


def themes(desk: Desk, content: Content = None) -> None:
    """List the themes that encounters are drawn from.

    bstprep themes
    """
    from bstprep.views.listings import themes_view

    found = desk.library(desk.load_if_any(), content).themes()
    desk.answer(lambda: {"themes": [t.model_dump() for t in found]}, lambda: themes_view(found))


def forget(
    desk: Desk, name: Annotated[str, Argument(metavar="ENCOUNTER", help="A saved encounter.")]
) -> None:
    """Remove a saved encounter.

    bstprep forget knife
    """
    from bstprep.rules.fights.saved_encounters import forget_encounter

    desk.play(forget_encounter, name)
