"""Printing cards and sheets, and exporting clocks as pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from bstprep.app import typed
from bstprep.app.printing import pack as packing
from bstprep.app.printing.press import Faces, Press, look_of
from bstprep.app.printing.tonight import tonight
from bstprep.app.printing.viewer import show_file
from bstprep.app.reply import Reply
from bstprep.app.story import moments
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command, flag, ranged, switch
from bstprep.commands.print_options import OnCards, OnPaper, Open
from bstprep.errors import Malformed, Refused
from bstprep.model.character import Character
from bstprep.model.wording import counted
from bstprep.rules.corrections import Setting
from bstprep.store import saving
from bstprep.store.output import file_name, write_output
from bstprep.store.templates import copy_templates, within
from bstprep.views.paper import cards
from bstprep.views.paper.html import clock_svg
from bstprep.views.paper.pages import crew_page
from bstprep.views.terminal import Para

_USUAL_BLANKS = (4, 6, 8, 12)
_CLOCKS = Path("clocks")
_GAMES = ("clocks", "duels", "both")

Duplex = Annotated[bool, switch("Cards with two faces, for a printer that turns the long edge.")]
AsIs = Annotated[bool, switch("Keep armor marked, though a new score is next.")]
Sizes = list[int] | None


@dataclass
class WhichFaces:
    players: Annotated[bool, switch("Only what the players may see.")] = False
    tent: Annotated[bool, switch("Cards to fold, with your face behind.")] = False
    duplex: Duplex = False

    def chosen(self, usual: Faces) -> Faces:
        flags: list[Faces] = ["players", "tent", "duplex"]
        given = [each for each in flags if getattr(self, each)]
        if given[1:]:
            raise Malformed("Those cards differ. Choose one of --players, --tent and --duplex.")
        return given[0] if given else usual


def _chosen(press: Press, names: Words, usual: list[Character], as_is: bool) -> list[Character]:
    if not (chosen := [press.campaign.who(name) for name in names or ()] or usual):
        raise Refused("There is nobody to print.", hint="Add them with `pc add` or `npc add`.")
    return chosen if as_is else packing.rested(press, chosen, None)


@command("print night", "print session", does="writes")
def night(
    table: Table,
    on: OnPaper,
    name: Annotated[str | None, argument("[NAME]", "A score or a fight.")] = None,
) -> Reply:
    """One sheet that runs the night: the score in front, and the rules and a ledger behind.

    bstprep print night
    bstprep print night knife --paper a4
    """
    campaign = table.load()
    chosen = tonight(campaign, name)
    press = Press(table, campaign, "night", on.printout())
    if chosen.name:
        remark = f"It is for {chosen.name}. Afterwards, enter its ledger with: bstprep tally"
    else:
        remark = "Nothing is prepared, so its front is for notes. Draw a score with: bstprep prep"
    return press.reply(chosen.name or campaign.name, press.night(chosen)).followed_by(Para(remark))


@command("print crew", "print crew|faction clock? everyone?", does="writes")
def crew(table: Table, on: OnPaper) -> Reply:
    """Your page for the crew, and each faction's tier, status and clocks.

    bstprep print crew
    """
    press = Press(table, table.load(), "crew", on.printout())
    return press.reply("The crew", [crew_page(press.campaign)])


@command(
    "print encounter",
    "print encounter=a_fight? fight|encounter",
    "print encounter=a_fight",
    does="writes",
)
def encounter(
    table: Table, on: OnCards, faces: WhichFaces, encounter: o.WhichEncounter = None
) -> Reply:
    """The night's sheet for one fight, and a card for each clock.

    bstprep print encounter knife --paper 3x5 -o ambush.pdf
    bstprep print encounter knife --tent
    """
    campaign = table.load()
    enemy = campaign.encounter(encounter)
    title = f"{enemy.name} players" if faces.players else enemy.name
    # A long name is cut short, and the players' file must not replace the GM's.
    if faces.players and file_name(title) == file_name(enemy.name):
        title = f"players {enemy.name}"
    press = Press(table, campaign, title, on.printout())
    return press.reply(enemy.name, press.encounter(enemy, faces.chosen("gm")))


@command("print cards", "print card who=who* everyone? pc?", does="writes")
def note_cards(
    table: Table, on: OnCards, who: o.Some = None, as_is: AsIs = False, duplex: Duplex = False
) -> Reply:
    """Each character's note card: small clocks, harm, stress, armor and healing.

    bstprep print cards
    bstprep print cards delvin -o cards.html
    """
    press = Press(table, table.load(), "cards", on.printout())
    people = _chosen(press, who, press.campaign.scoundrels, as_is)
    return press.reply("Note cards", packing.note_cards(press, people, duplex))


@command(
    "print sheet", "print who=who+ show? pc?", "print a_sheet|pc everyone? crew?", does="writes"
)
def sheets(table: Table, on: OnPaper, who: o.Some = None, as_is: AsIs = False) -> Reply:
    """A one-page sheet for each character.

    bstprep print sheet ash --paper a4
    """
    press = Press(table, table.load(), "sheets", on.printout())
    people = _chosen(press, who, press.campaign.active, as_is)
    return press.reply("Sheets", packing.sheets(press, people))


@command("print blank", does="writes")
def blank_clocks(
    table: Table,
    on: OnCards,
    sizes: Annotated[Sizes, argument("[SIZE]...", "From 2 to 12.", min=2, max=12)] = None,
    size: Annotated[Sizes, ranged(2, 12, "The same, as an option.")] = None,
    count: Annotated[int, ranged(1, 50, "How many of each.")] = 1,
    filled: Annotated[int, ranged(0, 12, "Ticks already marked.")] = 0,
    name: Annotated[str, o.label(help="A title for them.")] = "",
) -> Reply:
    """Blank clock cards; by default a 4, a 6, an 8 and a 12. No campaign is needed.

    bstprep print blank 4 6 --count 2
    """
    sizes = [*(sizes or ()), *(size or ())] or list(_USUAL_BLANKS)
    if filled > min(sizes):
        raise Malformed(f"A {min(sizes)}-clock cannot hold {filled} ticks. Lower --filled.")
    blanks = [cards.blank_card(each, filled, name) for each in sizes for _ in range(count)]
    return Press(table, table.load_if_any(), "blank clocks", on.printout()).reply("Clocks", blanks)


@command("print reference", does="writes")
def reference(
    table: Table,
    on: OnCards,
    game: Annotated[
        str | None, o.choice(_GAMES, help="By default, what the crew plays.", what="game")
    ] = None,
) -> Reply:
    """A rules card for each game, as the house rules have it. No campaign is needed.

    bstprep print reference --game clocks
    """
    press = Press(table, table.load_if_any(), "reference", on.printout())
    return press.reply("Reference", packing.references(press.campaign, game))


@command("print jobs", "print job card?", does="writes")
def jobs(table: Table, on: OnCards) -> Reply:
    """The three jobs on offer, as cards for the players. No secret is on them.

    bstprep print jobs
    """
    from bstprep.app.prep.offers import cards_on_offer

    campaign = table.load_if_any()
    press = Press(table, campaign, "jobs", on.printout())
    return press.reply("Jobs", [cards.job_card(*job) for job in cards_on_offer(table, campaign)])


@command("print recap", does="writes")
def recap(table: Table, on: OnPaper) -> Reply:
    """A handout of what happened last night, and who is still hurt.

    It is for the players, so it leaves out your notes. They are in `bstprep recap`.

    bstprep print recap
    """
    from bstprep.views.paper.handouts import recap_page

    press = Press(table, table.load(), "recap", on.printout())
    return press.reply("Recap", [recap_page(press.campaign, moments(table.game))])


@command("print opponent", does="writes")
def opponents(table: Table, on: OnCards, who: o.Some = None) -> Reply:
    """A Blood, Sweat & Tears card for each of the GM's characters.

    bstprep print opponent bravo
    """
    press = Press(table, table.load(), "opponents", on.printout())
    cast = _chosen(press, who, press.campaign.npcs, as_is=True)
    return press.reply("Opponents", packing.opponent_cards(press, cast))


@command("print bids", does="writes")
def bid_cards(
    table: Table,
    on: OnCards,
    sets: Annotated[int, ranged(1, 12, "One for each bidder.")] = 2,
) -> Reply:
    """Approach cards and cut-out tokens for bidding in secret. No campaign is needed.

    bstprep print bids --sets 4
    """
    press = Press(table, table.load_if_any(), "bids", on.printout())
    return press.reply("Bid cards", cards.bid_cards() * sets)


@command("print pack", "print everyone? %sure @!drawn_fight @!drawn_score", does="writes")
def pack(
    table: Table,
    on: OnCards,
    faces: WhichFaces,
    encounter: Annotated[Words, flag("NAME", "Repeat for each. By default, tonight's.")] = None,
    gm: Annotated[bool, switch("Only your part.")] = False,
    whole: Annotated[bool, switch("Not only what the night needs.", "--all")] = False,
    as_is: AsIs = False,
) -> Reply:
    """The night's sheet, the note cards and the fights' clock cards.

    bstprep print pack
    bstprep print pack --players --all
    """
    if faces.players and gm:
        raise Malformed("--players leaves out all that is yours, so it cannot go with --gm.")
    only = "players" if faces.players else "GM" if gm else ""
    press = Press(table, table.load(), f"pack {only}", on.printout())
    pieces = packing.pack(press, encounter or (), only, whole, faces.chosen("players"), as_is)
    return press.reply(press.campaign.name, pieces)


@command("print set")
def change(table: Table, settings: o.Settings = None) -> Reply:
    """Set the campaign's paper, margin, stylesheet or templates folder.

    bstprep print set paper=a4
    """
    from bstprep.rules.house import set_printing

    return table.play(set_printing, typed.read_settings(settings))


@command("print templates", does="writes")
def own_templates(
    table: Table,
    folder: Annotated[str, argument("[FOLDER]", "Beside the campaign.")] = "templates",
) -> Reply:
    """Copy our templates beside the campaign, for you to edit, and use them.

    bstprep print templates
    """
    from bstprep.rules.house import set_printing

    table.load()
    target = within(table.game.file.path.parent, folder)
    copied = counted(len(copy_templates(target)), "file")
    advice = f"Copied {copied} to {target}. Edit the ones you want to change, and delete the rest."
    return table.play(set_printing, [Setting("templates", folder)]).followed_by(Para(advice))


@command("export svg", does="writes")
def export_svg(
    table: Table,
    encounter: o.WhichEncounter = None,
    long_term: Annotated[bool, switch("Projects and faction clocks instead.")] = False,
    no_names: Annotated[bool, switch("Only the dials.")] = False,
    output: Annotated[Path, flag("FOLDER", "Where the files go.", "--output", "-o")] = _CLOCKS,
    show: Open = False,
) -> Reply:
    """Save each clock that the players can see as an SVG picture, as it stands now.

    bstprep export svg knife -o clocks
    """
    from bstprep.views.players.faces import encounter_face, long_clock_faces

    campaign = table.load()
    enemy = None if long_term else encounter_face(campaign.encounter(encounter))
    clocks: Sequence[Mapping[str, Any]]
    if not (clocks := enemy["clocks"] if enemy else long_clock_faces(campaign)):
        raise Refused(
            "There are no clocks to export, other than any hidden ones.",
            hint="Add one with: bstprep clock add",
        )
    look = look_of(table, campaign)
    with saving.explained(output):
        output.mkdir(exist_ok=True)
    group = file_name(enemy["name"] if enemy else "long term")
    files = []
    for number, clock in enumerate(clocks, 1):
        path = output / f"{group}-{number}-{file_name(clock['name'])}.svg"
        drawing = clock_svg(look, clock["name"], clock["size"], clock["filled"], not no_names)
        write_output(path, drawing.encode())
        files.append(str(path))
    if show:
        show_file(table, output)
    return Reply(
        data=lambda: {"files": files}, blocks=lambda: [Para(f"Wrote {file}") for file in files]
    )
