"""Commands that print and export."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.cli.print_job import Press, look_of
from bstprep.errors import Malformed, Refused
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.ruleset import Ruleset
from bstprep.model.wording import counted
from bstprep.model.words import PAPERS
from bstprep.rules.corrections import Setting
from bstprep.rules.house import set_printing
from bstprep.store import saving
from bstprep.store.output import file_name, write_output
from bstprep.store.templates import copy_templates, within
from bstprep.views.paper import cards, pages
from bstprep.views.paper.html import Piece, clock_svg
from bstprep.views.paper.sizes import CARDS
from bstprep.views.terminal import Para

_GAMES = ("clocks", "duels", "both")
_MOST_BLANKS = 200
_MOST_IN_A_PACK = 6

Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="A .pdf or an .html file.")
]
PaperWord = Annotated[str | None, o.choice(PAPERS, help="By default the campaign's, or letter.")]
CardWord = Annotated[str | None, o.choice(CARDS, help="The size of cards on letter or a4.")]


def _press(
    desk: Desk,
    campaign: Campaign | None,
    usual: str,
    output: Path | None,
    paper: str | None,
    card: str | None = None,
) -> Press:
    sizes = o.maybe(paper, PAPERS, "paper"), o.maybe(card, CARDS, "card size")
    return Press(desk, campaign, output or Path(f"{file_name(usual)}.pdf"), *sizes)


def _chosen(
    campaign: Campaign, names: Sequence[str] | None, usual: list[Character]
) -> list[Character]:
    if not (chosen := [campaign.who(name) for name in names or ()] or usual):
        raise Refused("There is nobody to print. Add them with `bstprep pc add` or `npc add`.")
    return chosen


def _references(campaign: Campaign | None, game: str | None = None) -> list[Piece]:
    rules, people = (campaign.rules, campaign.everyone) if campaign else (Ruleset(), [])
    duels = game != "clocks" if game else any(who.plays_duels for who in people)
    clocks = game != "duels" if game else not duels or any(who.plays_blades for who in people)
    clocks |= bool(not game and campaign and campaign.encounters)
    return [*[cards.clock_reference(rules)] * clocks, *[cards.duel_reference(rules)] * duels]


def _recap(desk: Desk, campaign: Campaign) -> Piece:
    from bstprep.cli.record import moments
    from bstprep.views.story import last_night

    return pages.recap_page(campaign, last_night(moments(desk)))


def print_encounter(
    desk: Desk,
    encounter: o.WhichEncounter = None,
    players: Annotated[bool, Option("--players", help="Cards only, with no effects.")] = False,
    output: Output = None,
    paper: PaperWord = None,
    card: CardWord = None,
) -> None:
    """A GM page, and a card for each clock.

    bstprep print encounter knife --paper 3x5 -o ambush.pdf
    """
    campaign = desk.load()
    enemy = campaign.encounter(encounter)
    press = _press(desk, campaign, enemy.name + " players" * players, output, paper, card)
    press.deliver(enemy.name, press.encounter(enemy, players))


def print_cards(
    desk: Desk,
    who: o.Some = None,
    output: Output = None,
    paper: PaperWord = None,
    card: CardWord = None,
) -> None:
    """Each character's note card: small clocks, harm slots and armor.

    bstprep print cards
    bstprep print cards delvin -o cards.html
    """
    campaign = desk.load()
    crew = _chosen(campaign, who, campaign.scoundrels)
    press = _press(desk, campaign, "cards", output, paper, card)
    press.deliver("Note cards", [cards.note_card(campaign, each) for each in crew])


def print_sheet(
    desk: Desk, who: o.Some = None, output: Output = None, paper: PaperWord = None
) -> None:
    """A one-page sheet for each character.

    bstprep print sheet ash --paper a4
    """
    campaign = desk.load()
    crew, edges = _chosen(campaign, who, campaign.active), desk.library(campaign).edges()
    press = _press(desk, campaign, "sheets", output, paper)
    press.deliver("Sheets", [pages.sheet_page(campaign, each, edges) for each in crew])


def print_blank(
    desk: Desk,
    sizes: Annotated[
        list[int] | None, Argument(metavar="[SIZE]...", min=2, max=12, help="From 2 to 12.")
    ] = None,
    size: Annotated[
        list[int] | None, Option(metavar="N", min=2, max=12, help="The same, as an option.")
    ] = None,
    count: Annotated[int, Option(metavar="N", min=1, max=50, help="How many of each.")] = 1,
    filled: Annotated[int, Option(metavar="N", min=0, max=12, help="Ticks already marked.")] = 0,
    name: Annotated[str, Option(metavar="TEXT", help="A title for them.")] = "",
    output: Output = None,
    paper: PaperWord = None,
    card: CardWord = None,
) -> None:
    """Blank clock cards; by default a 4, a 6, an 8 and a 12. No campaign is needed.

    bstprep print blank 4 6 --count 2
    """
    wanted = [*(sizes or ()), *(size or ())] or [4, 6, 8, 12]
    if filled > min(wanted):
        raise Malformed(f"A {min(wanted)}-clock cannot hold {filled} ticks. Lower --filled.")
    if len(wanted) * count > _MOST_BLANKS:
        raise Malformed(f"That is too many cards; the limit is {_MOST_BLANKS}. Lower --count.")
    blanks = [
        cards.blank_card(each, filled, o.label(name)) for each in wanted for _ in range(count)
    ]
    _press(desk, desk.load_if_any(), "blank clocks", output, paper, card).deliver("Clocks", blanks)


def print_reference(
    desk: Desk,
    game: Annotated[str | None, o.choice(_GAMES, help="By default, what the crew plays.")] = None,
    output: Output = None,
    paper: PaperWord = None,
    card: CardWord = None,
) -> None:
    """A rules card for each game, as the house rules have it. No campaign is needed.

    bstprep print reference --game clocks
    """
    campaign = desk.load_if_any()
    press = _press(desk, campaign, "reference", output, paper, card)
    press.deliver("Reference", _references(campaign, o.maybe(game, _GAMES, "game")))


def print_recap(desk: Desk, output: Output = None, paper: PaperWord = None) -> None:
    """Last night's story, and who is still hurt.

    bstprep print recap
    """
    campaign = desk.load()
    _press(desk, campaign, "recap", output, paper).deliver("Recap", [_recap(desk, campaign)])


def print_opponent(
    desk: Desk,
    who: o.Some = None,
    output: Output = None,
    paper: PaperWord = None,
    card: CardWord = None,
) -> None:
    """A Blood, Sweat & Tears card for each of the GM's characters.

    bstprep print opponent bravo
    """
    campaign = desk.load()
    cast, edges = _chosen(campaign, who, campaign.npcs), desk.library(campaign).edges()
    press = _press(desk, campaign, "opponents", output, paper, card)
    press.deliver("Opponents", [cards.opponent_card(campaign, each, edges) for each in cast])


def print_bids(
    desk: Desk,
    sets: Annotated[int, Option(metavar="N", min=1, max=12, help="One for each bidder.")] = 2,
    output: Output = None,
    paper: PaperWord = None,
    card: CardWord = None,
) -> None:
    """Approach cards and cut-out tokens for bidding in secret. No campaign is needed.

    bstprep print bids --sets 4
    """
    press = _press(desk, desk.load_if_any(), "bids", output, paper, card)
    press.deliver("Bid cards", cards.bid_cards() * sets)


def print_pack(
    desk: Desk,
    encounter: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Repeat for each. By default, those not yet fought."),
    ] = None,
    output: Output = None,
    paper: PaperWord = None,
    card: CardWord = None,
) -> None:
    """All that the next night needs: recap, sheets, encounters, cards and reference.

    bstprep print pack
    """
    campaign = desk.load()
    press, edges = (
        _press(desk, campaign, "pack", output, paper, card),
        desk.library(campaign).edges(),
    )
    fresh = [e for e in campaign.encounters if e.clocks and not any(c.filled for c in e.clocks)]
    if not encounter and len(fresh) > _MOST_IN_A_PACK:
        desk.warn(f"Only the latest {_MOST_IN_A_PACK} encounters are in. Pick with --encounter.")
    usual = [*([campaign.encounter()] if campaign.fight else []), *fresh[-_MOST_IN_A_PACK:]]
    enemies = {e.name: e for e in [campaign.encounter(name) for name in encounter or ()] or usual}
    fights = [press.encounter(enemy) for enemy in enemies.values()]
    # Pages come first and cards last, so that the cards share sheets.
    pieces = [
        _recap(desk, campaign),
        *(pages.sheet_page(campaign, w, edges) for w in campaign.active),
    ]
    pieces += [fight[0] for fight in fights] + [card for fight in fights for card in fight[1:]]
    pieces += [cards.note_card(campaign, who) for who in campaign.active if who.plays_blades]
    pieces += [cards.opponent_card(campaign, who, edges) for who in campaign.npcs]
    press.deliver(campaign.name, pieces + _references(campaign))


def print_set(desk: Desk, settings: o.Settings = None) -> None:
    """Set the campaign's paper, stylesheet or templates folder.

    bstprep print set paper=a4
    """
    desk.play(set_printing, o.read_settings(settings))


def print_templates(
    desk: Desk,
    folder: Annotated[str, Argument(metavar="[FOLDER]", help="Beside the campaign.")] = "templates",
) -> None:
    """Copy our templates beside the campaign, for you to edit, and use them.

    bstprep print templates
    """
    desk.load()
    target = within(desk.file.path.parent, folder)
    copied = copy_templates(target)
    desk.play(set_printing, [Setting("templates", folder)])
    if not desk.as_json:
        advice = "Edit the ones you want to change, and delete the rest."
        desk.screen.say(f"Copied {counted(len(copied), 'file')} to {target}. {advice}")


def export_svg(
    desk: Desk,
    encounter: o.WhichEncounter = None,
    long_term: Annotated[
        bool, Option("--long-term", help="Projects and faction clocks instead.")
    ] = False,
    no_names: Annotated[bool, Option("--no-names", help="Only the dials.")] = False,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FOLDER", help="Where the files go.")
    ] = Path("clocks"),
) -> None:
    """Save each clock as an SVG picture, as it stands now.

    bstprep export svg knife -o clocks
    """
    campaign = desk.load()
    enemy = None if long_term else campaign.encounter(encounter)
    clocks: Sequence[Clock | LongClock] = enemy.clocks if enemy else campaign.long_clocks
    if not clocks:
        raise Refused("There are no clocks to export. Add one with: bstprep clock add")
    look, files = look_of(desk, campaign), []
    with saving.explained(output):
        output.mkdir(exist_ok=True)
    for number, clock in enumerate(clocks, 1):
        stem = f"{file_name(enemy.name if enemy else 'long term')}-{number}-{file_name(clock.name)}"
        drawing = clock_svg(look, clock.name, clock.size, clock.filled, not no_names)
        write_output(path := output / f"{stem}.svg", drawing.encode())
        files.append(str(path))
    desk.answer(lambda: {"files": files}, lambda: [Para(f"Wrote {file}") for file in files])
