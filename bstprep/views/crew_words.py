"""Turns of phrase for the crew's affairs, which sheets and narration share."""

from bstprep.model.campaign import REP_BOXES, Campaign, Crew
from bstprep.model.encounter import LongClock
from bstprep.model.events.crew import AdvanceOffered
from bstprep.views.terminal import gauge

UNKNOWN_ABILITY = "bstprep has no rules for it, so it changes nothing."
_STANDINGS = {
    -3: "at war",
    -2: "hostile",
    -1: "interfering",
    0: "neutral",
    1: "helpful",
    2: "friendly",
    3: "allied",
}


def status_words(status: int) -> str:
    return f"{status:+}, {_STANDINGS[status]}" if status else _STANDINGS[status]


def offer_words(offer: AdvanceOffered) -> str:
    if offer["coin"]:
        step = f"buy tier {offer['tier']}, at weak hold, for {offer['coin']} coin"
    else:
        step = "make its hold strong"
    return f"With {offer.get('rep', REP_BOXES)} rep the crew may {step}: bstprep crew advance"


def tier_words(campaign: Campaign) -> str:
    """The crew's tier and hold, and what war makes of them."""
    crew = campaign.crew
    tier, hold = campaign.tier_and_hold
    if tier != crew.tier:
        return f"tier {crew.tier} ({crew.hold} hold; tier {tier} while at war)"
    if hold != crew.hold:
        return f"tier {crew.tier} ({crew.hold} hold; {hold} while at war)"
    return f"tier {crew.tier} ({crew.hold} hold)"


def upgrade_names(crew: Crew) -> list[str]:
    training = [f"{track.title()} training" for track in crew.training]
    return [*training, *(["Mastery"] if crew.mastery else []), *crew.upgrades]


def long_clock_words(clock: LongClock) -> str:
    marks = {
        "hidden": clock.hidden,
        "repeats": clock.repeats,
        f'shown as "{clock.shown_as}"': clock.shown_as,
    }
    said = ", ".join(mark for mark, applies in marks.items() if applies)
    return gauge(clock.filled, clock.size) + (f" ({said})" if said else "")
