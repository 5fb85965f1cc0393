"""What goes in a night's pack, and the pieces that it shares with the other print commands."""

from collections.abc import Sequence
from itertools import chain

from bstprep.app.printing.press import Faces, Press
from bstprep.app.printing.progress import still
from bstprep.app.printing.tonight import Night, as_it_will_start, nights_ahead
from bstprep.app.story import moments
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.wording import counted, listed
from bstprep.views.paper import cards
from bstprep.views.paper.card_sheets import Page, Piece
from bstprep.views.paper.flow import Card

_MOST_NIGHTS = 9


def rested(press: Press, people: Sequence[Character], night: Night | None) -> list[Character]:
    """As the night will find them, with a remark if their armor is not as the campaign has it."""
    by_name = {who.name: who for who in as_it_will_start(press.campaign, night).everyone}
    if fresh := listed(who.name for who in people if who != by_name[who.name]):
        press.remarks += [f"Armor is fresh for the next score on {fresh}. --as-is keeps it marked."]
    return [by_name[who.name] for who in people]


def note_cards(press: Press, people: Sequence[Character], duplex: bool) -> list[Card]:
    """On both sides of the paper, each has the rules of a fight on its back."""
    back = cards.clock_reference(press.campaign.rules) if duplex else None
    fronts = (cards.note_card(press.campaign, who, press.layout.room) for who in people)
    return [front._replace(back=back) for front in fronts]


def sheets(press: Press, people: Sequence[Character]) -> list[Page]:
    from bstprep.views.paper.handouts import sheet_page

    edges = press.table.library(press.campaign).edges() if people else []
    return [sheet_page(press.campaign, who, edges) for who in people]


def references(campaign: Campaign, game: str | None = None) -> list[Card]:
    people = campaign.everyone
    duels = game != "clocks" if game else any(who.plays_duels for who in people)
    clocks = game != "duels" if game else not duels or any(who.plays_blades for who in people)
    clocks |= bool(not game and campaign.encounters)
    wanted = {cards.clock_reference: clocks, cards.duel_reference: duels}
    return [card(campaign.rules) for card, is_played in wanted.items() if is_played]


def opponent_cards(press: Press, cast: Sequence[Character]) -> list[Card]:
    from bstprep.app.duel_odds import cards_with_odds, forecast_words

    table = press.table
    campaign = press.campaign
    edges = table.library(campaign).edges()
    names, remarks = cards_with_odds(campaign, cast)
    for remark in remarks:
        table.warn(remark)
    with still("working out the opponents' odds", table.console.progress):
        odds = {name: forecast_words(table.game, campaign, campaign.who(name)) for name in names}
    return [cards.opponent_card(campaign, who, edges, odds.get(who.name, "")) for who in cast]


def pack(
    press: Press, names: Sequence[str], only: str, whole: bool, faces: Faces, as_is: bool
) -> list[Piece]:
    """`only` is "GM", "players" or blank. Each part has its pages first, so cards share sheets."""
    campaign = press.campaign
    ahead = nights_ahead(campaign) or [Night(None, [])]
    named = {each.name: Night(None, [each]) for each in map(campaign.encounter, names)}
    nights = [*named.values()] or ahead[: _MOST_NIGHTS if whole else 1]
    crew = campaign.active if as_is else rested(press, campaign.active, nights[0])
    fights = [fight for night in nights for fight in night.fights if fight.open_clocks]
    # A score's fights are a secret until they start, so their cards wait in the GM's part.
    secret = [f for n in nights if n.score for f in n.fights if not campaign.is_being_fought(f)]
    handed_out = [fight for fight in fights if fight not in secret and faces == "players"]
    parts = dict[str, dict[str, Sequence[Piece]]]()
    if only != "players":
        scores = [night.score for night in nights if night.score and whole]
        one_sided = fights if whole and faces == "players" else []
        cast = [who for who in campaign.npcs if whole or (who.plays_duels and not fights)]
        parts["GM"] = {
            "sheet page": [*press.night(nights[0]), *(press.night(n)[0] for n in nights[1:])],
            "clock card": press.clock_cards([f for f in fights if f not in handed_out], faces),
            "obstacle card": [card for score in scores for card in cards.obstacle_cards(score)],
            "GM's clock card": press.clock_cards(one_sided, "gm"),
            "opponent card": opponent_cards(press, cast) if cast else [],
        }
    if only != "GM":
        from bstprep.views.paper.handouts import recap_page

        recaps = [recap_page(campaign, moments(press.table.game))] if whole else []
        parts["players"] = {
            "recap": [page for page in recaps if page.context["chapters"]],
            # Someone who only duels has no note card, so their sheet stands in for it.
            "sheet": sheets(press, [who for who in crew if whole or not who.plays_blades]),
            "note card": note_cards(press, [w for w in crew if w.plays_blades], faces == "duplex"),
            "clock card": press.clock_cards(handed_out, faces),
            "rules card": references(campaign) if whole else [],
        }
    pieces = list[Piece]()
    for audience, contents in parts.items():
        for each in chain(*contents.values()):
            pieces.append(each._replace(audience=audience) if isinstance(each, Card) else each)
        if told := [counted(len(found), name) for name, found in contents.items() if found]:
            press.remarks.append(f"For the {audience}: {listed(told)}.")
    if not names and (left_out := listed(night.name for night in ahead[len(nights) :])):
        press.remarks.append(f"Left out: {left_out}. For more than one night, add --all.")
    return pieces
