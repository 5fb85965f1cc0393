"""What goes in a night's pack, and the pieces that it shares with the other print commands."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bstprep.app.printing.press import Faces, Press
from bstprep.app.printing.tonight import Night, as_it_will_start, nights_ahead, tonight
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.wording import counted, listed
from bstprep.views.paper import cards, pages
from bstprep.views.paper.card_sheets import Piece, TwoFaces
from bstprep.views.paper.flow import Card
from bstprep.views.paper.handouts import sheets_of

if TYPE_CHECKING:
    from bstprep.views.story import Moment

Contents = dict[str, Sequence[Piece]]
_MOST_NIGHTS = 9


def crew_sheets(
    campaign: Campaign, people: Sequence[Character], as_is: bool, night: Night | None = None
) -> tuple[list[tuple[Campaign, Character]], list[str]]:
    """Ready to hand out, with a remark if their armor is not as the campaign has it."""
    sheets = sheets_of(campaign if as_is else as_it_will_start(campaign, night), people)
    pairs = zip(people, sheets, strict=True)
    fresh = [who.name for who, (_, sheet) in pairs if who.armor_used != sheet.armor_used]
    remark = f"Armor is fresh for the next score on {listed(fresh)}. --as-is keeps it marked."
    return sheets, [remark] if fresh else []


def note_cards(
    press: Press, sheets: Sequence[tuple[Campaign, Character]], duplex: bool
) -> Sequence[Piece]:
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


def night_to_recap(press: Press) -> "list[Moment]":
    from bstprep.app.story import moments
    from bstprep.views.recap import last_told_night

    return last_told_night(press.campaign, moments(press.table.game))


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


class Pack:
    """In each part, pages come first and cards last, so that the cards share sheets."""

    def __init__(self, press: Press, names: Sequence[str], whole: bool, faces: Faces) -> None:
        self.press = press
        self.whole = whole
        self.faces = faces
        self.pieces: list[Piece] = []
        self.remarks: list[str] = []
        campaign = press.campaign
        named = {each.name: Night(None, [each]) for each in map(campaign.encounter, names)}
        ahead = nights_ahead(campaign)
        self.nights = (
            [*named.values()] or ahead[: _MOST_NIGHTS if whole else 1] or [tonight(campaign)]
        )
        if not names and (left_out := ahead[len(self.nights) :]):
            how = "print night NAME prints one" if whole else "--all adds all that lies ahead"
            self.remarks.append(f"Left out: {listed(night.name for night in left_out)}. {how}.")
        current = campaign.fight.encounter if campaign.fight else ""
        fights = [
            (night, each) for night in self.nights for each in night.fights if each.open_clocks
        ]
        self.fights = [fight for _, fight in fights]
        # A score's fights are a secret until they start, so their cards wait in the GM's part.
        self.shown = [fight for night, fight in fights if not night.score or fight.name == current]

    def _add(self, audience: str, contents: Contents) -> None:
        """`contents` is by what one of each is called."""
        self.pieces += [
            piece._replace(audience=audience) if isinstance(piece, Card) else piece
            for pieces in contents.values()
            for piece in pieces
        ]
        if told := [counted(len(pieces), name) for name, pieces in contents.items() if pieces]:
            self.remarks.append(f"For the {audience}: {listed(told)}.")

    def add_gm_part(self) -> None:
        press = self.press
        first, *others = self.nights
        self.pieces += press.night(first)
        self.remarks.append(f"The night's sheet is for {first.name or 'a night with no prep'}.")
        to_hand_out = [f for f in self.fights if self.faces != "players" or f not in self.shown]
        scores = [night.score for night in self.nights if night.score and self.whole]
        duellists = [who for who in press.campaign.npcs if who.plays_duels and not self.fights]
        opponents = press.campaign.npcs if self.whole else duellists
        own_cards = self.fights if self.whole and self.faces == "players" else []
        contents: Contents = {
            "more front page": [press.night(night)[0] for night in others],
            "clock card": press.clock_cards(to_hand_out, self.faces),
            "obstacle card": [card for score in scores for card in cards.obstacle_cards(score)],
            "GM's clock card": press.clock_cards(own_cards, "gm"),
            "opponent card": opponent_cards(press, opponents) if opponents else [],
        }
        self._add("GM", contents)

    def add_players_part(self, as_is: bool) -> None:
        press = self.press
        campaign = press.campaign
        last_night = night_to_recap(press) if self.whole else []
        crew, armor_remarks = crew_sheets(campaign, campaign.active, as_is, self.nights[0])
        # Someone who only duels has no note card, so their sheet stands in for it.
        with_sheets = [each for each in crew if self.whole or not each[1].plays_blades]
        edges = press.table.library(campaign).edges() if with_sheets else []
        scoundrels = [each for each in crew if each[1].plays_blades]
        contents: Contents = {
            "recap": [pages.recap_page(campaign, last_night)] if last_night else [],
            "sheet": [pages.sheet_page(*each, edges) for each in with_sheets],
            "note card": note_cards(press, scoundrels, self.faces == "duplex"),
            "clock card": press.clock_cards(
                self.shown if self.faces == "players" else [], "players"
            ),
            "rules card": references(campaign) if self.whole else [],
        }
        self._add("players", contents)
        self.remarks += armor_remarks
