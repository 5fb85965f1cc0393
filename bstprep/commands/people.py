"""Characters' sheets."""

from typing import Annotated, get_args

from bstprep.app import typed
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import argument, command, switch
from bstprep.model.content import Edge
from bstprep.rules import roster
from bstprep.rules.roster import Nameable
from bstprep.views.listings import abilities_view

NewName = Annotated[str, argument("NAME", "Their name.")]


@command("abilities", does="looks", menu=menu.PEOPLE)
def list_abilities(table: Table) -> Reply:
    """List the special abilities that change a number.

    Give one by its first letters, and Expertise with its action: Expertise (prowl).

    These are rulings. Taking an ability off takes back its part of a number, and its special
    armor box. One that is bought with XP always adds to the sheet. Each Calculating gives an
    activity to the first who needs one. Vigorous helps the free recovery too. Foresight is spent
    on the first two assists that would cost stress.

    bstprep abilities
    """
    known = table.library(table.load_if_any()).abilities()
    return Reply(
        data=lambda: {"abilities": [each.model_dump() for each in known]},
        blocks=lambda: abilities_view(known),
    )


def _content(table: Table) -> list[Edge]:
    """Readies the abilities that a sheet may gain, and gives the gear and talents."""
    table.game.expect_abilities()
    return table.library(table.load()).edges()


@command(
    "pc add",
    "new name=title settings.playbook=playbook settings=fresh_sheet* pc?",
    "new name=title playbook_track > settings.playbook=playbook",
    "new pc name=title settings.playbook=playbook? settings=fresh_sheet*",
    "^pc name=title settings.playbook=playbook? settings=fresh_sheet*",
    "new pc~ name=title settings=fresh_sheet*",
)
def add(table: Table, name: NewName, settings: o.Settings = None) -> Reply:
    """Add a player's character. Only the name is needed.

    bstprep pc add Nessa playbook=Slide sway=2 consort=1 abilities=Subterfuge
    bstprep pc add Rook power=3 technique=1 cunning=2 gear=Armour
    """
    given = typed.read_settings(settings, needed=False)
    return table.play(roster.add_character, typed.new_name(name), given, _content(table))


@command(
    "pc set",
    "who=people|each_of_them settings=sheet+ pc? npc? take? tick?",
    "who settings.trauma+=a_trauma trauma~ take? up? new?",
    "who=people|each_of_them restore armor settings='armor_used=none' take?",
)
def change(table: Table, who: o.Who, settings: o.Settings = None) -> Reply:
    """Correct anything on a sheet. No rule fires.

    bstprep pc set delvin stress=3 prowl=3 armor=armor,heavy
    bstprep pc set delvin trauma+=haunted name="Delvin Crow"
    bstprep pc set ash abilities+=vigorous "abilities+=Expertise (skirmish)"
    """
    return table.play(roster.set_character, who, typed.read_settings(settings), _content(table))


@command(
    "pc harm",
    "who=who|owner healed|remove harm=their_harm remove='true' down?",
    "who recover|down harm=their_harm remove='true' %sure",
    "who=who|owner harm=a_harm settings=harm_sheet+ harm?",
    "who=who|owner harm=a_harm settings.level+=change harm? level?",
    "who=who|owner harm=a_harm settings.level=new_value harm? level?",
    "who harm=their_harm settings.level+=change level? %sure",
    "who harm=their_harm settings.level=new_value level? %sure",
)
def change_harm(
    table: Table,
    who: o.Who,
    harm: Annotated[str, argument("HARM", "Its name.")],
    settings: o.Settings = None,
    remove: Annotated[bool, switch("Wipe it from the sheet.")] = False,
) -> Reply:
    """Rename, move or remove one harm.

    bstprep pc harm delvin ribs name="Broken ribs" level=3 treated=false
    bstprep pc harm delvin ribs --remove
    """
    given = typed.read_settings(settings, needed=not remove)
    return table.play(roster.set_harm, who, harm, given, remove)


@command("pc remove", "remove who pc?")
def remove(table: Table, who: o.Who) -> Reply:
    """Remove a player's character.

    bstprep pc remove oskar
    """
    return table.play(roster.remove_character, who, npc=False)


@command("name", "who what=unnamed text=name take? name?", menu=menu.IN_A_SCORE)
def give_name(
    table: Table,
    who: o.Who,
    what: Annotated[
        Nameable, o.one_of(get_args(Nameable), "WHAT", "trauma, scar, standing or harm.", "thing")
    ],
    text: Annotated[list[str], argument("NAME", "What to call it.")],
) -> Reply:
    """Name the latest trauma, scar, lost standing or harm.

    bstprep name delvin trauma haunted
    """
    return table.play(roster.give_name, who, what, typed.name_of(" ".join(text)))
