"""The note card, whose full clocks become pending harm."""

from bstprep.model.character import Character
from bstprep.model.events import CardTicked, HarmPending, Marked
from bstprep.rules.defences import answers, put_pending_first
from bstprep.rules.draft import Draft


def tick_card(draft: Draft, who: Character, ticks: int, for_another: bool = False) -> None:
    """Negative ticks come off the open clock first, then reopen clocks not yet answered."""
    size = draft.rules.card_clock
    before = who.ticks
    pending = who.pending_harm
    marked = pending * size + before
    who.pending_harm, who.ticks = divmod(max(0, marked + ticks), size)
    filled = who.pending_harm - pending
    if filled > 0:
        put_pending_first(who)
    who.protected_harm = min(who.protected_harm + (filled if for_another else 0), who.pending_harm)
    card = Marked(before=before, after=who.ticks, size=size)
    draft.tell(CardTicked, who=who.name, ticks=max(ticks, -marked), filled=filled, **card)


def tell_pending(draft: Draft) -> None:
    """Everyone who still has harm to answer."""
    for who in draft.campaign.everyone:
        if who.pending_harm:
            offered = answers(draft.campaign, who)
            draft.tell(HarmPending, who=who.name, pending=who.pending_harm, answers=offered)
