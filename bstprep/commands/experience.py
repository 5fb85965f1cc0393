"""Marking XP, seeing it and spending it."""

import re
from functools import partial
from typing import Annotated

from bstprep.app.asking import Question
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.app.typed import name_of, read
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import argument, command, flag, switch
from bstprep.errors import Malformed
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.character import XP_BOXES, Character
from bstprep.model.fields import Whole
from bstprep.model.spelling import fold
from bstprep.model.wording import quoted
from bstprep.rules import experience, house
from bstprep.rules.draft import means_all
from bstprep.rules.experience import CREW, PLAYBOOK, Award, award_for, means_the_crew
from bstprep.views.character import track_words, xp_rows
from bstprep.views.terminal import Block, Grid, Para

_MARKS = re.compile(r"[\s,]*([0-9]{1,2})(?![0-9])[\s:]*([^\W\d_]*)[\s,]*")


def _awards(who: str, typed: str) -> list[Award]:
    """Reads "2", "1 prowess" and "2, 1:insight"."""
    if _MARKS.sub("", typed).strip():
        raise Malformed(f"{quoted(typed)} is not XP. Write a number, then any track: 2 prowess.")
    marks = _MARKS.findall(typed)
    usual = CREW if fold(who) == CREW else PLAYBOOK
    return [Award(who, int(amount), track or usual) for amount, track in marks if int(amount)]


def read_award(typed: str) -> list[Award]:
    who, _, marks = typed.rpartition("=")
    if not who or not marks.strip():
        raise Malformed(f"{quoted(typed)} is not XP for someone. Write ash=2 or ash=1:prowess.")
    return _awards(who, marks)


def _answer(campaign: Campaign, who: Character, typed: str) -> list[Award]:
    awards = _awards(who.name, typed)
    return [each._replace(track=experience.track_called(campaign, each.track)) for each in awards]


def _crew_answer(typed: str) -> list[Award]:
    awards = _awards(CREW, typed)
    if any(each.track != CREW for each in awards):
        raise Malformed("The crew has one track. Write a number.")
    return awards


def ask_for_awards(table: Table) -> list[Award]:
    campaign = table.load()
    awards = []
    if campaign.session.open and campaign.tracks_xp:
        for who in campaign.scoundrels:
            prompt = f'XP for {who.name} tonight ("2" is playbook, or "1 prowess"; Enter for none)'
            awards += table.ask(Question(prompt, partial(_answer, campaign, who), list(XP_BOXES)))
        if campaign.crew.name or campaign.crew.xp:
            awards += table.ask(Question("XP for the crew tonight (Enter for none)", _crew_answer))
    return awards


def _show_tracks(table: Table, typed: str) -> Reply:
    campaign = table.load()
    crew = campaign.crew
    is_everyone = means_all(campaign, typed) or means_the_crew(campaign, typed)
    people = campaign.scoundrels if is_everyone else [campaign.who(typed)]
    blocks: list[Block] = []
    if is_everyone:
        own_track = [("Crew XP", track_words(crew.xp, crew.xp_size))]
        blocks += [Para(head=crew.name or "The crew"), Grid(own_track, titled=False)]
    for who in people:
        blocks += [Para(head=who.name), Grid(xp_rows(who, empty_too=True), titled=False)]
    if any(who.unplaced_xp for who in people):
        blocks.append(Para("Place a mark with: bstprep xp WHO ATTRIBUTE", tone="dim"))
    if any(who.full_tracks for who in people) or (is_everyone and crew.xp >= crew.xp_size):
        blocks.append(Para("Spend one with: bstprep xp WHO --advance ACTION|ABILITY", tone="dim"))
    data = {
        "xp": {who.name: who.xp.model_dump() for who in people},
        "unplaced": {who.name: who.unplaced_xp for who in people},
        "crew": crew.xp,
    }
    return Reply(data=lambda: data, blocks=lambda: blocks)


def _mark(table: Table, who: str, amount: int | None = None, track: str = "") -> Reply:
    """With no amount, it is one mark: a waiting one from a desperate roll, if that can go there."""
    campaign = table.load()
    award = award_for(campaign, who, 1 if amount is None else amount, track)
    is_for_one = track and award.track != CREW and not means_all(campaign, award.who)
    if is_for_one and experience.track_called(campaign, track) != PLAYBOOK:
        character = campaign.who(who)
        if character.unplaced_xp and amount is None:
            return table.play(experience.place_xp, who, track, 1)
        if character.unplaced_xp and award.amount > 0:
            table.warn(
                f"That is new XP. {character.name} still has {character.unplaced_xp} from "
                f'desperate rolls to place, one at a time: bstprep xp "{character.name}" {track}'
            )
    return table.play(experience.award_xp, award)


@command(
    "xp",
    "who=people|everyone|crew xp amount=amount track=a_track? position? roll? clock? take?",
    "who=people xp amount=a_track position? roll? take? place?",
    "who track=attribute amount=change",
    "xp who='all' show? everyone?",
    "who advance advance=an_action take? use? dot?",
    "who advance advance=name take? use?",
    "who take|learn advance=name new? key? %sure %fight",
    menu=menu.BETWEEN,
)
def xp(
    table: Table,
    who: o.WhoOrAll,
    amount: Annotated[str | None, argument("[N]", "Negative takes away.")] = None,
    track: o.Track = "",
    advance: Annotated[
        str | None, flag("ACTION|ABILITY", "Spend a full track on it.", "--advance", "--spend")
    ] = None,
    place: Annotated[
        bool, switch("Take the marks from those that desperate rolls left waiting.")
    ] = False,
) -> Reply:
    """Mark XP, see it, or spend a full track.

    `--advance skirmish` spends Prowess on a dot, and `--advance vigorous` the playbook's track.
    `crew` is the crew's own track, and `all` is each of its members. A track with no number
    places one mark that a desperate roll left waiting, or else marks 1.

    Marks past a full track are kept, and an action goes to 4 dots at most. Until the table keeps
    XP, a desperate roll of a named action marks it silently, so that none is missing later.

    bstprep xp ash 2
    bstprep xp ash 6 prowess
    bstprep xp ash prowess
    bstprep xp crew 2
    bstprep xp all
    """
    if advance is not None and amount is not None:
        raise Malformed("Mark XP and spend it in two commands, so that each can be undone.")
    if advance is not None:
        table.game.expect_abilities()
        if means_the_crew(table.load(), who):
            return table.play(house.spend_crew_advance, name_of(advance))
        return table.play(experience.spend_advance, who, name_of(advance))
    if place and not track:
        raise Malformed("Say how many marks go where, as in: bstprep xp ash 2 prowess --place")
    if amount is None:
        return _show_tracks(table, who)
    if amount[:1].isalpha() and not track:
        return _mark(table, who, None, amount)
    number = read(Whole(-limits.POOL, limits.POOL), amount, "XP")
    if place:
        return table.play(experience.place_xp, who, track, number)
    return _mark(table, who, number, track)
