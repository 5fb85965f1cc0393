"""Commands for house rules and the crew's purse."""

from typing import Annotated

from typer import Argument

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.model.ruleset import Ruleset
from bstprep.rules import house
from bstprep.views.listings import rules_view


def rules_show(desk: Desk) -> None:
    """List every house rule and its value.

    bstprep rules show
    """
    campaign = desk.load_if_any()
    rules = campaign.rules if campaign else Ruleset()
    desk.answer(rules.model_dump, lambda: rules_view(rules))


def rules_set(desk: Desk, settings: o.Settings = None) -> None:
    """Change a house rule.

    bstprep rules set take_ticks_on 1-5
    bstprep rules set dealt_great=2,3,5 recoup_bonus.sweat=1
    """
    desk.play(house.set_rules, o.read_settings(settings))


def rules_unset(
    desk: Desk, keys: Annotated[list[str], Argument(metavar="RULE...", help="House rules.")]
) -> None:
    """Put a house rule back to its default.

    bstprep rules unset take_ticks_on
    """
    desk.play(house.unset_rules, keys)


def crew_set(desk: Desk, settings: o.Settings = None) -> None:
    """Set the crew's coin, rep and war. Coin or rep set to off is not tracked.

    bstprep crew set coin=6 rep+=2 at_war=true
    """
    desk.play(house.set_crew, o.read_settings(settings))
