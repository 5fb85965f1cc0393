"""What goes in a night's pack, and the pieces that it shares with the other print commands."""

from collections.abc import Sequence
from itertools import chain

from bstprep.app.printing.press import Faces, Press
from bstprep.app.printing.tonight import Night, as_it_will_start, nights_ahead
from bstprep.app.reply import Reply
from bstprep.app.story import moments
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Encounter
from bstprep.model.wording import counted, listed
from bstprep.views.paper import cards, pages
from bstprep.views.paper.card_sheets import Piece, TwoFaces
from bstprep.views.paper.flow import Card
from bstprep.views.paper.handouts import sheets_of

# By what one of each is called.
Contents = dict[str, Sequence[Piece]]
Sheet = tuple[Campaign, Character]
_MOST_NIGHTS = 9


def crew_sheets(
    campaign: Campaign, people: Sequence[Character], as_is: bool, night: Night | None = None
) -> tuple[list[Sheet], list[str]]:
    """Ready to hand out, with a remark if their armor is not as the campaign has it."""
    sheets = sheets_of(campaign if as_is else as_it_will_start(campaign, night), people)
    pairs = zip(people, sheets, strict=True)
    fresh = [who.name for who, (_, sheet) in pairs if who.armor_used != sheet.armor_used]
    remark = f"Armor is fresh for the next score on {listed(fresh)}. --as-is keeps it marked."
    return sheets, [remark] if fresh else []


def note_cards(press: Press, sheets: Sequence[Sheet], duplex: bool) -> Sequence[Piece]:
    """On both sides of the paper, each has the rules of a fight on its back."""
    fronts = [cards.note_card(*sheet, press.layout.room) for sheet in sheets]
    rules = cards.clock_reference(press.campaign.rules)
    return [TwoFaces(front, rules) for front in fronts] if duplex else fronts


def references(campaign: Campaign, game: str | None = None) -> list[Card]:
    people = campaign.everyone
    duels = game != "clocks" if game else any(who.plays_duels for who in people)
    clocks = game != "duels" if game else not duels or any(who.plays_blades for who in people)
    clocks |= bool(not game and campaign.encounters)
    wanted = {cards.clock_reference: clocks, cards.duel_reference: duels}
    return [card(campaign.rules) for card, is_played in wanted.items() if is_played]


def opponent_cards(press: Press, cast: Sequence[Character]) -> list[Card]:
    from bstprep.app.duel_odds import cards_with_odds, forecast_words

    campaign = press.campaign
    edges = press.table.library(campaign).edges()
    with_odds, remarks = cards_with_odds(campaign, cast)
    for remark in remarks:
        press.table.warn(remark)
    found = []
    for who in cast:
        forecast = ""
        if who.name in with_odds:
            with press.progress.step(f"working out the odds against {who.name}"):
                forecast = forecast_words(press.table.game, campaign, who)
        found.append(cards.opponent_card(campaign, who, edges, forecast))
    return found


def _gm_part(press: Press, nights: Sequence[Night], whole: bool, faces: Faces) -> Contents:
    fights = [fight for night in nights for fight in night.fights if fight.open_clocks]
    held_back = [fight for fight in fights if fight not in _handed_out(press, nights, faces)]
    scores = [night.score for night in nights if night.score and whole]
    opponents = [who for who in press.campaign.npcs if whole or (who.plays_duels and not fights)]
    return {
        "sheet page": [*press.night(nights[0]), *(press.night(each)[0] for each in nights[1:])],
        "clock card": press.clock_cards(held_back, faces),
        "obstacle card": [card for score in scores for card in cards.obstacle_cards(score)],
        "GM's clock card": press.clock_cards(fights if whole and faces == "players" else [], "gm"),
        "opponent card": opponent_cards(press, opponents) if opponents else [],
    }


def _handed_out(press: Press, nights: Sequence[Night], faces: Faces) -> list[Encounter]:
    """A score's fights are a secret until they start, so their cards wait in the GM's part."""
    current = press.campaign.fight.encounter if press.campaign.fight else ""
    fights = (f for night in nights for f in night.fights if not night.score or f.name == current)
    return [fight for fight in fights if fight.open_clocks and faces == "players"]


def _players_part(
    press: Press, nights: Sequence[Night], whole: bool, faces: Faces, crew: Sequence[Sheet]
) -> Contents:
    recaps = [pages.recap_page(press.campaign, moments(press.table.game))] if whole else []
    # Someone who only duels has no note card, so their sheet stands in for it.
    with_sheets = [(seen, who) for seen, who in crew if whole or not who.plays_blades]
    edges = press.table.library(press.campaign).edges() if with_sheets else []
    return {
        "recap": [page for page in recaps if page.context["chapters"]],
        "sheet": [pages.sheet_page(seen, who, edges) for seen, who in with_sheets],
        "note card": note_cards(press, [s for s in crew if s[1].plays_blades], faces == "duplex"),
        "clock card": press.clock_cards(_handed_out(press, nights, faces), faces),
        "rules card": references(press.campaign) if whole else [],
    }


def pack(
    press: Press, names: Sequence[str], only: str, whole: bool, faces: Faces, as_is: bool
) -> Reply:
    """`only` is "GM", "players" or blank. Each part has its pages first, so cards share sheets."""
    campaign = press.campaign
    ahead = nights_ahead(campaign) or [Night(None, [])]
    named = {each.name: Night(None, [each]) for each in map(campaign.encounter, names)}
    nights = [*named.values()] or ahead[: _MOST_NIGHTS if whole else 1]
    crew, remarks = crew_sheets(campaign, campaign.active, as_is, nights[0])
    parts = {
        "GM": _gm_part(press, nights, whole, faces) if only != "players" else {},
        "players": _players_part(press, nights, whole, faces, crew) if only != "GM" else {},
    }
    pieces = list[Piece]()
    for audience, contents in parts.items():
        for each in chain(*contents.values()):
            pieces.append(each._replace(audience=audience) if isinstance(each, Card) else each)
        if told := [counted(len(found), name) for name, found in contents.items() if found]:
            remarks.append(f"For the {audience}: {listed(told)}.")
    if not names and (left_out := listed(night.name for night in ahead[len(nights) :])):
        remarks.append(f"Left out: {left_out}. For more than one night, add --all.")
    return press.reply(campaign.name, pieces, remarks)
