"""Building an encounter, and printing, saving or starting the one that was built."""

import re
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Argument

from bstprep.app import encounters, typed
from bstprep.app.encounters import Drawn, Request
from bstprep.app.fitting import ENDLESS
from bstprep.app.printing.printout import Printout
from bstprep.app.recording import played
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command, flag, switch
from bstprep.commands.print_options import AlsoOnPaper
from bstprep.errors import BrokenFile, Malformed, Refused
from bstprep.model.campaign import Campaign
from bstprep.model.encounter import Encounter
from bstprep.model.fields import Tier, Whole
from bstprep.model.ruleset import Ruleset
from bstprep.model.wording import listed
from bstprep.odds.battle import muster
from bstprep.odds.forecast import DIFFICULTIES, Difficulty, forecast
from bstprep.rules.corrections import path_of
from bstprep.rules.encounters.deck import Slot
from bstprep.views.encounter import encounter_view
from bstprep.views.forecast import difficulty_line, forecast_json, forecast_line
from bstprep.views.terminal import Block, Para

_LONGEST_NIGHT = 600
Content = Annotated[Path | None, flag("FILE", "A file of your own effects.")]
# What a short line may ask of a drawn fight.
_DRAW = (
    "tier=a_tier|n? boss=a_boss* special=a_special* hazard=a_hazard* difficulty=difficulty? "
    "minutes=a_time? faction=a_faction? theme=a_theme? new? prep?"
)


class Keeping(NamedTuple):
    """How the GM wants it saved. With no name, bstprep picks one."""

    name: str | None = None
    replace: bool = False
    start: bool = False


def _boss(written: str, rules: Ruleset) -> Slot:
    sized = re.fullmatch(r"(?:(.*):)?\s*([0-9]{1,9})\s*", written, re.DOTALL)
    if not sized:
        return Slot("boss", typed.label(written))
    if int(sized[2]) not in (sizes := sorted({6, 8, *rules.boss_clocks})):
        raise Malformed(
            f"A boss's clock has {listed(map(str, sizes), 'or')} segments, as in Vex:8."
        )
    return Slot("boss", typed.label(sized[1] or ""), int(sized[2]))


def _forecast(campaign: Campaign | None, drawn: Drawn) -> tuple[dict[str, Any] | None, str]:
    """As data and in words."""
    built = drawn.encounter
    try:
        # Under another name, because a fight of the same name may be under way.
        battle = muster(campaign, built.model_copy(update={"name": "?"}), names=drawn.request.crew)
        expected = drawn.judge(built.clocks) if drawn.judge else ENDLESS
        expected = forecast(battle) if expected is ENDLESS else expected
    except Refused as error:
        return None, f"none. {error}"
    words = forecast_line(battle, expected)
    if wanted := drawn.request.difficulty:
        words += f" {difficulty_line(wanted, expected, built.tier)}"
    return forecast_json(expected), words


def _print(
    table: Table, campaign: Campaign | None, drawn: Drawn, printout: Printout
) -> tuple[str, Para]:
    from bstprep.app.printing.press import Press

    press = Press(table, campaign, drawn.encounter.name, printout)
    printed = press.write(drawn.encounter.name, press.encounter(drawn.encounter))
    return printed.file, printed.words


def _present(
    table: Table,
    campaign: Campaign | None,
    drawn: Drawn,
    keep: Keeping | None = None,
    printout: Printout | None = None,
) -> Reply:
    moves = []
    if campaign and keep:
        chosen = encounters.named(campaign, drawn.encounter, keep.name)
        moves = encounters.keeping(chosen, keep.replace, keep.start, drawn.request.crew)
        # A trial, so that a refusal comes before any printing, and kept notes are shown.
        drawn = drawn._replace(encounter=played(campaign, moves).campaign.encounter(chosen.name))
    built = drawn.encounter
    seed = drawn.seed
    expected, outlook = _forecast(campaign, drawn)
    done: dict[str, Any] = {}
    closing: list[Block] = []
    if seed is not None:
        closing.append(Para(f"{seed}. Add --seed {seed} to build these clocks again.", "Seed "))
    if printout:
        if moves:
            table.game.try_all(moves)
        done["file"], printed = _print(table, campaign, drawn, printout)
        closing.append(printed)
    saved = Reply()
    if moves and keep:
        saved = table.play_all(moves)
        done["events"] = saved.events
        if keep.start:
            closing += [Para(), *saved.blocks()]
        else:
            closing.append(Para(f'Saved. Start it with: bstprep fight start "{built.name}"'))
    table.unsaved.encounter = None if moves else drawn

    def data() -> dict[str, Any]:
        keys = built.model_dump(include={"tier", "name", "theme", "faction", "clocks"})
        return keys | {"seed": seed, "remarks": list(drawn.remarks), "forecast": expected} | done

    def blocks() -> list[Block]:
        clocks = encounter_view(built, campaign.action_names.renamed if campaign else None)
        remarks = map(Para, drawn.remarks)
        return [*clocks, Para(), *remarks, Para(outlook, "Forecast: "), *closing]

    return Reply(saved.events, data, blocks)


def _read(
    table: Table,
    campaign: Campaign | None,
    notes: Path,
    request: Request,
    keep: Keeping | None,
    printout: Printout | None,
) -> Reply:
    """A line that cannot be read stops it being kept, but what could be read is still shown."""
    from bstprep.app.own_fight import read_own_fight

    drawn, source, problems = read_own_fight(table, campaign, notes, request)
    if not problems:
        return _present(table, campaign, drawn, keep, printout)
    so_far = [*encounter_view(drawn.encounter), Para()] if drawn.encounter.clocks else []
    refusal = BrokenFile(source, problems, "Nothing was saved or printed.")
    return Reply(data=lambda: None, blocks=lambda: so_far, refusal=refusal)


def _waiting(table: Table) -> Drawn:
    if not (drawn := table.unsaved.encounter):
        raise Refused("No encounter is waiting.", hint="Draw one with: bstprep encounter 2 --boss")
    return drawn


@command("encounter start", "start fight? encounter? @drawn_fight", does="writes")
def start_drawn(table: Table) -> Reply:
    """Save the encounter that was built last, and begin the fight."""
    built = encounters.named(table.load(), _waiting(table).encounter, None)
    reply = table.play_all(encounters.keeping(built, start=True))
    table.unsaved.encounter = None
    return reply


@command("encounter redraw", "redraw fight? encounter? @drawn_fight", does="writes")
def redraw(table: Table) -> Reply:
    """Draw other clocks for the encounter that was built last."""
    campaign = table.load_if_any()
    old = _waiting(table)
    if old.seed is None:
        raise Refused(f"You wrote {old.encounter.name} yourself, so there is nothing to redraw.")
    drawn = encounters.draw(table.game, campaign, old.request._replace(seed=None))
    return _present(table, campaign, drawn)


@command("encounter print", "^print file=rest? @drawn_fight", does="writes")
def print_drawn(table: Table, file: Annotated[Path | None, Argument()] = None) -> Reply:
    """Print the encounter that was built last."""
    written, words = _print(table, table.load_if_any(), _waiting(table), Printout(file))
    return Reply(data=lambda: {"file": written}, blocks=lambda: [words])


@command("fight set", "settings=a_fight settings=fight_sheet+ fight? encounter?")
def change(
    table: Table,
    settings: Annotated[
        Words, argument("[ENCOUNTER] KEY=VALUE...", "name, tier, theme, faction or notes.")
    ] = None,
) -> Reply:
    """Rename a saved encounter, or change its tier. Its clocks stay as they are.

    With none named, it is the one being fought, or else the latest.

    bstprep fight set knife tier=3
    bstprep fight set name="Ambush at the bridge"
    """
    from bstprep.rules.encounters.saved import set_encounter

    words = list(settings or ())
    is_pair = len(words) > 1 and words[0] in Encounter.model_fields and "=" not in words[1]
    name = words.pop(0) if words and "=" not in words[0] and not is_pair else None
    given = typed.read_settings(words)
    for number, setting in enumerate(given):
        if path_of(Encounter, setting.key) == ("theme",) and setting.value.strip():
            theme = table.library(table.load()).theme_name(setting.value)
            given[number] = setting._replace(value=theme)
    return table.play(set_encounter, name, given)


@command("forget", "remove name=a_fight fight? encounter?", menu=menu.PREPARING)
def forget(
    table: Table, name: Annotated[str, argument("ENCOUNTER", "A saved encounter.")]
) -> Reply:
    """Remove a saved encounter.

    bstprep forget knife
    """
    from bstprep.rules.encounters.saved import forget_encounter

    return table.play(forget_encounter, name)


@command("themes", does="looks", menu=menu.PREPARING)
def list_themes(table: Table, content: Content = None) -> Reply:
    """List the themes that encounters are drawn from.

    bstprep themes
    """
    from bstprep.views.listings import themes_view

    found = table.library(table.load_if_any(), content).themes()
    return Reply(
        data=lambda: {"themes": [theme.model_dump() for theme in found]},
        blocks=lambda: themes_view(found),
    )


@command(
    "encounter",
    f"encounter tier=a_tier|n {_DRAW}",
    f"encounter faction=a_faction {_DRAW}",
    f"prep fight tier=a_tier|n {_DRAW}",
    f"fight tier=a_tier|n {_DRAW} start='true' start? @!fight",
    f"fight faction=a_faction {_DRAW} start='true' start? @!fight",
    does="writes",
    menu=menu.EVERY_NIGHT,
)
def encounter(
    table: Table,
    also: AlsoOnPaper,
    tier: Annotated[int | None, o.tier("0 to 6, or I to VI.", "--tier", "-t")] = None,
    boss: Annotated[Words, flag("[NAME[:6|:8]]", "Add a boss. Repeat for more.")] = None,
    special: Annotated[Words, flag("[NAME]", "Add a special enemy. Repeat for more.")] = None,
    hazard: Annotated[Words, flag("[NAME]", "Add a hazard. Repeat for more.")] = None,
    theme: Annotated[str, flag("WORD", "One from `bstprep themes`.")] = "",
    difficulty: Annotated[
        Difficulty | None,
        o.choice(DIFFICULTIES, "difficulty", "Pick sizes and effects to suit the crew."),
    ] = None,
    harsh: Annotated[bool, switch("Let -1s pile up past one of each.")] = False,
    seed: o.Seed = None,
    save: Annotated[str | None, flag("NAME", "Keep it in the campaign.")] = None,
    replace: Annotated[bool, switch("Save over one of that name.")] = False,
    content: Content = None,
    start: Annotated[bool, switch("Save it and begin the fight.")] = False,
    crew: o.Crew = None,
    faction: Annotated[str, flag("NAME", "Take the tier, theme and boss from a faction.")] = "",
    notes: Annotated[
        Path | None, flag("FILE|-", "Read your own clocks, one a line; - to type.", "--from")
    ] = None,
    minutes: Annotated[
        str | None, flag("N", "Fit the fight to this much time at the table.")
    ] = None,
    bare_tier: Annotated[str | None, argument("[TIER]", "Short for --tier.")] = None,
) -> Reply:
    """Build a fight's clocks. No campaign is needed.

    With --from, each line is a size, a name and any text: 8 Old Nan (boss): -1 effect

    bstprep encounter --tier 2 --boss
    bstprep encounter 2 --boss --minutes 20 --start
    bstprep encounter --tier 3 --boss "Lady Vex:8" --special --theme nobles --save Masquerade
    bstprep encounter --tier 1 --hazard --difficulty fair --pdf fight.pdf
    """
    level = tier if bare_tier is None else typed.read(Tier(), bare_tier, "--tier")
    if tier not in (None, level):
        raise Malformed(f"The tier is given as both {bare_tier} and {tier}. Leave one out.")
    if level is None and not (faction or notes):
        raise Malformed("Give the enemy's tier, from 0 to 6, as in: bstprep encounter --tier 2")
    time = None if minutes is None else typed.read(Whole(1, _LONGEST_NIGHT), minutes, "--minutes")
    if notes and (boss or special or hazard or difficulty or minutes or harsh):
        raise Malformed(
            "--from reads your clocks as you wrote them, and draws nothing.",
            hint="Leave out --boss, --special, --hazard, --difficulty, --minutes and --harsh.",
        )
    if crew and not start:
        raise Malformed("--with says who joins the fight. Add --start, or leave it out.")
    name = None if save is None else typed.name_of(save)
    keep = Keeping(name, replace, start) if name or start else None
    replacing = name if name and replace else ""
    request = Request(
        level, (), theme, faction, difficulty, harsh, seed, content, replacing, crew or (), time
    )
    campaign = table.load() if keep else table.load_if_any()
    if notes:
        return _read(table, campaign, notes, request, keep, also.printout())
    extras = (
        *(Slot("special", typed.label(each)) for each in special or ()),
        *(Slot("hazard", typed.label(each)) for each in hazard or ()),
        *(_boss(each, campaign.rules if campaign else Ruleset()) for each in boss or ()),
    )
    drawn = encounters.draw(table.game, campaign, request._replace(extras=extras))
    return _present(table, campaign, drawn, keep, also.printout())
