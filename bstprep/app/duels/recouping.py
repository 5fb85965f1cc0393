"""Offering the recoups that the lull between two turns allows."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from bstprep.app.asking import Question, Stopped
from bstprep.app.duels.turn import for_the_players
from bstprep.app.recording import Move
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.app.typed import one_of
from bstprep.model.campaign import Campaign
from bstprep.model.wording import listed, quoted
from bstprep.model.words import Humour
from bstprep.rules.duels.disguises import in_disguise, masks_of
from bstprep.rules.duels.ending import verdict
from bstprep.rules.duels.humours import recoup, recoups_allowed
from bstprep.views.phrases import RECOUP
from bstprep.views.terminal import Para

Offers = Mapping[str, Mapping[Humour, int]]


def _offered(campaign: Campaign, offers: Offers) -> Para:
    """A GM character's amounts are left out, as they would hint at their pools."""
    rows = []
    for name, own in offers.items():
        is_gms = campaign.is_npc(campaign.who(name))
        amounts = (each.title() + ("" if is_gms else f" +{own[each]}") for each in sorted(own))
        rows.append(f"{name} {', '.join(amounts)}")
    low = {humour for own in offers.values() for humour in own}
    # A meal, a bed and real joy fill a humour, but nobody finds them in the middle of a fight.
    how = listed((quick for humour, (quick, _) in RECOUP.items() if humour in low), "or")
    return Para(f"{'; '.join(rows)}. It takes {how}.", "In a lull they may recoup: ")


def _chosen(offers: Offers, typed: str) -> list[tuple[str, Humour]]:
    """`ash b, vey s t`: a name, and then its humours."""
    chosen = []
    for part in filter(str.strip, typed.split(",")):
        name, *humours = part.split()
        who = one_of(name, list(offers), f"{quoted(name)} is not one of {listed(offers, 'or')}.")
        advice = f"After {who} write {listed(offers[who], 'or')}, and a comma before the next."
        chosen += [(who, one_of(each, list(offers[who]), advice)) for each in humours or [""]]
    return list(dict.fromkeys(chosen))


def with_recoups(table: Table, so_far: Reply, asks: bool = False) -> Reply:
    """Adds the recoups to a turn's reply, and `asks` who takes them."""
    campaign, revision = table.game.snapshot()
    masks = masks_of(campaign) if asks else {}
    seen = in_disguise(campaign, masks)
    edges = table.library(campaign).edges()
    ending = verdict(campaign)
    offers = recoups_allowed(seen, edges)
    if not offers or (ending and ending["why"] == "wounds"):
        return so_far
    so_far.followed_by(_offered(seen, offers))
    if not asks:
        return so_far
    table.console.show(so_far)
    name, (humour, *_) = next(iter(offers.items()))
    prompt = f"Who recoups? (Enter for nobody, or such as: {name.split()[0].lower()} {humour[0]})"
    with suppress(Stopped):
        if chosen := table.ask(Question(prompt, partial(_chosen, offers))):
            real = {mask: name for name, mask in masks.items()}
            moves = [Move.of(recoup, real.get(who, who), [each], edges) for who, each in chosen]
            result = table.game.play_all("recoup", moves, revision)
            return for_the_players(table, campaign, result, masks)
    return Reply()
