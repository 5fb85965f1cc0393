"""House rules."""

from typing import Annotated

from bstprep.app import typed
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import argument, command
from bstprep.model.ruleset import Ruleset
from bstprep.rules import house
from bstprep.views.listings import renamed_view, rules_view


@command("rules show", does="looks")
def show_rules(table: Table) -> Reply:
    """List every house rule and its value.

    bstprep rules show
    """
    campaign = table.load_if_any()
    rules = campaign.rules if campaign else Ruleset()
    renamed = renamed_view(campaign.action_names) if campaign else []
    return Reply(data=rules.model_dump, blocks=lambda: rules_view(rules) + renamed)


@command("rules set")
def set_rules(table: Table, settings: o.Settings = None) -> Reply:
    """Change a house rule.

    bstprep rules set take_ticks_on 1-5
    bstprep rules set dealt_great=2,3,5 recoup_bonus.sweat=1
    """
    return table.play(house.set_rules, typed.read_settings(settings))


@command("rules unset")
def unset_rules(
    table: Table, keys: Annotated[list[str], argument("RULE...", "House rules.")]
) -> Reply:
    """Put a house rule back to its default.

    bstprep rules unset take_ticks_on
    """
    return table.play(house.unset_rules, keys)


@command("rules rename")
def rename_actions(table: Table, settings: o.Settings = None) -> Reply:
    """Call the twelve actions by another game's names. An action's own name puts it back.

    The new names are for typing, the screen and paper. A campaign file may use either, and JSON
    always uses the old ones. A new name cannot be another action's, or any other key of a sheet.

    bstprep rules rename skirmish=scrap prowl=skulk
    """
    return table.play(house.rename_actions, typed.read_settings(settings))
