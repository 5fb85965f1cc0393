"""The crew's sheet."""

from typing import Annotated

from bstprep.app import typed
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command, switch
from bstprep.rules import cohorts, crew, house, roster


@command(
    "crew set",
    "settings=crew_counts+ crew? take? bargain?",
    "crew settings=crew_sheet+ take?",
    "settings=crew_counts+ > _=a_faction crew? %sure",
)
def set_crew(table: Table, settings: o.Settings = None) -> Reply:
    """Set the crew's name, coin, rep, heat, tier, turf and more. `off` stops keeping a count.

    bstprep crew set coin=6 rep+=2 heat=0 tier=1
    bstprep crew set type=Smugglers "lair=A beached barge" "claims+=Fish market"
    bstprep crew set "abilities+=Forged in the Fire"
    bstprep crew set "name=The Eels" turf=2 training=prowess mastery=true
    """
    table.game.expect_abilities()
    return table.play(house.set_crew, typed.read_settings(settings))


@command("crew advance", "crew advance")
def advance_crew(
    table: Table, waive: Annotated[bool, switch("Charge no coin for a new tier.")] = False
) -> Reply:
    """Spend a full rep track: a weak hold becomes strong, or coin buys the next tier.

    bstprep crew advance
    """
    return table.play(crew.advance_crew, waive)


@command("crew prison", "who=who prison take?")
def imprison(
    table: Table, who: Annotated[Words, argument("[WHO]", "Who takes the fall.")] = None
) -> Reply:
    """Send someone to prison: the wanted level drops by 1, and all heat is cleared.

    One of the crew is away until `crew release`.

    bstprep crew prison ash
    """
    return table.play(roster.go_to_prison, o.phrase(who))


@command("crew release", "who release prison?", "who join|leave prison")
def release(table: Table, who: o.Who) -> Reply:
    """Bring someone back from prison.

    bstprep crew release ash
    """
    return table.play(roster.release, who)


@command(
    "crew cohort",
    "cohort name=title settings=fresh_cohort_sheet* new? crew?",
    "remove cohort name=title remove='true' crew?",
)
def set_cohort(
    table: Table,
    name: Annotated[str, argument("NAME", "A gang or an expert, new or known.")],
    settings: o.Settings = None,
    remove: Annotated[bool, switch("Take them off the sheet.")] = False,
) -> Reply:
    """Add a cohort, or set its quality or harm. Each downtime heals one level of harm.

    bstprep crew cohort Thugs quality=1 harm=weakened
    """
    changes = typed.read_settings(settings, needed=False)
    return table.play(cohorts.set_cohort, typed.new_name(name), changes, remove)


@command("pc withdraw", "who withdraw stash=n? key?")
def withdraw(
    table: Table,
    who: o.Who,
    stash: Annotated[int, argument("[N]", "How much stash to take.", min=1)] = 2,
) -> Reply:
    """Take from someone's stash. Each 2 gives them 1 coin.

    bstprep pc withdraw oskar 2
    """
    return table.play(roster.withdraw_stash, who, stash)
