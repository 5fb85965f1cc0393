"""Threads, cohorts, stashes and the other things that a campaign keeps track of."""

from bstprep.model import events as ev
from bstprep.model.character import MOST_COIN
from bstprep.model.wording import listed
from bstprep.views.narrate.telling import tells, tells_as

tells_as(ev.ThreadOpened, "New thread: {text}", place="alone")
tells_as(ev.ThreadClosed, "Thread closed: {text}", place="alone")
tells_as(ev.ClockRestarted, "{clock} starts again from empty.", players_hear="clock")
tells_as(ev.Released, "{who} is back with the crew.", players_hear="who", tone="moment")
tells_as(
    ev.Withdrew,
    "{who} takes {taken} from their stash, leaving {stash}, and now has {coin} coin.",
    players_hear="who taken stash coin",
)
tells_as(
    ev.TooMuchCoin,
    f"{{who}} can keep only {MOST_COIN} coin to hand, and should spend or stash the rest.",
    place="prompt",
)


@tells(players_hear="name how harm")
def cohort(event: ev.CohortChanged) -> str:
    name = event["name"]
    if event["how"] == "healed":
        return f"{name} (a cohort): now {event['harm'] or 'unhurt'}, after time to heal."
    return f"New cohort: {name}." if event["how"] == "added" else f"Cohort removed: {name}."


@tells(place="prompt")
def humours_spent(event: ev.HumoursSpent) -> str:
    return (
        f"Spent humours: {listed(event['crew'])}. A good meal, a bed and a bath, and real joy "
        "refill them: bstprep recoup all all --full"
    )


@tells()
def deal_fell_short(event: ev.DealFellShort) -> str:
    if event["had_target"]:
        return "Its ticks stop there, because only an attack fills a clock's last segment."
    return "Its ticks are lost, because no other clock is open, unlocked and not the final one."
