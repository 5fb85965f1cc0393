"""The crew's fortunes: a score's aftermath, factions, threads, XP and abilities."""

from bstprep.model import events as ev
from bstprep.model.campaign import HEAT_BOXES, REP_BOXES
from bstprep.model.character import MOST_COIN
from bstprep.model.wording import counted, listed
from bstprep.rules.entanglements import ENTANGLEMENTS
from bstprep.views.crew_words import UNKNOWN_ABILITY, offer_words, status_words
from bstprep.views.narrate.telling import Context, tells, tells_as
from bstprep.views.phrases import dice_words, for_reason, joined, sentence, with_detail
from bstprep.views.terminal import Block, Para

tells_as(
    ev.RepFull, "The rep track is full at {after}, so {lost} is lost.", players_hear="after lost"
)
tells_as(
    ev.XpKept,
    "{who} has {unplaced} desperate XP to place.",
    players_hear="who unplaced",
    for_several=lambda event: "have desperate XP to place",
)
tells_as(ev.CrewXpSpent, "The crew spends its advance on {gained}.", players_hear="gained")
tells_as(ev.FactionAdded, "New faction: {faction}, tier {tier}.")
tells_as(
    ev.CrewAdvanced,
    "The crew spends its rep, and has a {hold} hold on tier {tier}.",
    players_hear="tier hold",
    tone="moment",
)
tells_as(ev.ThreadOpened, "New thread: {text}", place="alone")
tells_as(ev.ThreadClosed, "Thread closed: {text}", place="alone")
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


@tells(players_hear="faction name failed", tone="moment", place="alone")
def score_ended(event: ev.ScoreEnded) -> str:
    name = f' "{event["name"]}"' if event.get("name") else ""
    against = f" against {event['faction']}" if event["faction"] else ""
    return f"The score{name}{against} {'has failed' if event.get('failed') else 'is over'}."


def _earns(event: ev.Payoff) -> str:
    why = listed(term["name"] for term in event["reasons"])
    gains = f"{'earns' if event['amount'] >= 0 else 'loses'} {abs(event['amount'])} {event['what']}"
    now = "" if event["after"] is None else f", and has {event['after']}"
    lost = f" The track is full, so {event['lost']} is lost." if event.get("lost") else ""
    return f"The crew {gains}{for_reason(why)}{now}.{lost}"


@tells(players_hear="what amount after reasons size lost", for_players=_earns, place="alone")
def payoff(event: ev.Payoff) -> str:
    reasons = event["reasons"]
    why = listed(f"{r['name']} ({r['value']})" if reasons[1:] else r["name"] for r in reasons)
    now = "Not tracked" if event["after"] is None else f"Now {event['after']}"
    if event["what"] == "rep" and event["after"] is not None:
        now += f"/{event.get('size', REP_BOXES)}"
    if lost := event.get("lost"):
        now += f": the track is full, so {lost} is lost"
    return f"{event['what'].title()} {event['amount']:+}{for_reason(why)}. {now}."


def _takes_heat(event: ev.Heat) -> str:
    change = event["after"] - event["before"]
    gains = f"{'takes' if change >= 0 else 'sheds'} {abs(change)} heat"
    # A full track raises the wanted level, whose own sentence says what is left.
    now = f", and has {event['after']}" if event["after"] < HEAT_BOXES else ""
    return f"The crew {gains}{for_reason(event['reason'])}{now}."


@tells(players_hear="amount before after reason", for_players=_takes_heat)
def heat(event: ev.Heat) -> str:
    now = f"{event['after']}/{HEAT_BOXES}"
    if event["amount"] < 0 and not event["reason"]:
        return f"Heat is now {now}."
    return f"Heat {event['after'] - event['before']:+}{for_reason(event['reason'])}. Now {now}."


@tells(players_hear="before after heat", tone="moment")
def wanted(event: ev.Wanted) -> str:
    level = "stays at its highest," if event["after"] == event["before"] else "rises to"
    return f"The wanted level {level} {event['after']}, and {event['heat']} heat carries over."


# Whoever takes the fall is known to the crew, and need have no sheet.
@tells(
    players_hear="who wanted_before wanted heat_cleared",
    about="anyone",
    tone="moment",
    place="alone",
)
def imprisoned(event: ev.Imprisoned, at: Context) -> str:
    dropped = event["wanted"] < event["wanted_before"]
    changes = [f"the wanted level drops to {event['wanted']}"] if dropped else []
    changes += [f"all {event['heat_cleared']} heat is cleared"] if event["heat_cleared"] else []
    told = with_detail(f"{event['who'] or 'Someone'} goes to prison for the crew", listed(changes))
    until = f' They are away until: bstprep crew release "{event["who"]}"'
    return told + until if at.live and event.get("away") else told


@tells(players_hear="who stress what", place="first")
def flashback(event: ev.Flashback) -> str:
    free = "" if event["stress"] else ", at no cost"
    return with_detail(f"{event['who']} has a flashback{free}", event["what"])


@tells()
def entanglement(event: ev.Entanglement, at: Context) -> list[Block]:
    table = f"wanted level {event['wanted']} and {event['heat']} heat"
    options = listed(event["options"], "or")
    drawn = f"Entanglement: {options}, for rolling {dice_words(event['roll'])} at {table}."
    known = [name for name in event["options"] if name in ENTANGLEMENTS]
    told: list[Block] = [Para(drawn), *(Para(f": {ENTANGLEMENTS[n]}", n, indent=2) for n in known)]
    if at.live and event["options"][1:]:
        keep = f"bstprep entanglement {event['options'][0].lower()}"
        told.append(Para(f"Keep your pick as a thread with: {keep}", tone="dim"))
    return told


@tells(players_hear="faction before after reason", place="alone")
def status(event: ev.Status) -> str:
    before = event["before"]
    after = event["after"]
    moves = "stays at" if after == before else "rises to" if after > before else "falls to"
    why = f",{for_reason(event['reason'])}" if event["reason"] else ""
    return f"Status with {event['faction']} {moves} {status_words(after)}{why}."


@tells(players_hear="faction begun", tone="moment", place="alone")
def war(event: ev.War) -> str:
    if event["begun"]:
        return f"It is war with {event['faction']}: fewer activities, more heat, less hold."
    return f"The war with {event['faction']} is over."


@tells()
def faction_removed(event: ev.FactionRemoved) -> str:
    clocks = f", with {listed(event['clocks'])}" if event["clocks"] else ""
    return f"Faction removed: {event['faction']}{clocks}."


@tells(place="prompt")
def advance_offered(event: ev.AdvanceOffered) -> str:
    return offer_words(event)


@tells(players_hear="name how harm")
def cohort(event: ev.CohortChanged) -> str:
    name = event["name"]
    if event["how"] == "healed":
        return f"{name} (a cohort): now {event['harm'] or 'unhurt'}, after time to heal."
    return f"New cohort: {name}." if event["how"] == "added" else f"Cohort removed: {name}."


def _full_track(event: ev.XpMarked | ev.XpPlaced | ev.CrewXp) -> str:
    advances = event["after"] // event["size"]
    return f" The track is full: {counted(advances, 'advance')} to spend." if advances else ""


def _mark_xp(event: ev.XpMarked) -> str:
    marks = f"mark {event['amount']} {event['track'].title()} XP{for_reason(event['reason'])}"
    return marks if event["amount"] > 0 and not event["quiet"] else ""


@tells(players_hear="who track amount before after size reason quiet", for_several=_mark_xp)
def xp_marked(event: ev.XpMarked) -> str:
    if event["quiet"]:
        return ""
    change = event["after"] - event["before"]
    verb = "loses" if event["amount"] < 0 else "marks"
    marks = f"{abs(change)} {event['track'].title()} XP{for_reason(event['reason'])}"
    full = _full_track(event) if change > 0 else ""
    return f"{event['who']} {verb} {marks} ({event['after']}/{event['size']}).{full}"


@tells(players_hear="who track amount after size unplaced")
def xp_placed(event: ev.XpPlaced) -> str:
    marks = f"{event['amount']} desperate XP on {event['track'].title()}"
    left = f", and has {event['unplaced']} more to place" if event["unplaced"] else ""
    track = f"({event['after']}/{event['size']})"
    return f"{event['who']} places {marks} {track}{left}.{_full_track(event)}"


@tells(players_hear="before after size reason")
def crew_xp(event: ev.CrewXp) -> str:
    change = event["after"] - event["before"]
    marks = f"{'loses' if change < 0 else 'marks'} {abs(change)} XP{for_reason(event['reason'])}"
    full = _full_track(event) if change > 0 else ""
    return f"The crew {marks} on its own track ({event['after']}/{event['size']}).{full}"


@tells(place="prompt")
def advance_ready(event: ev.AdvanceReady) -> str:
    if not event["who"]:
        return "Spend it with: bstprep xp crew --advance ABILITY|UPGRADE"
    prize = "ABILITY" if event["track"] == "playbook" else "ACTION"
    return f'Spend it with: bstprep xp "{event["who"]}" --advance {prize}'


@tells(players_hear="who track gained dots needs_mastery")
def advanced(event: ev.Advanced) -> str:
    gained = event["gained"] + ("" if event["dots"] is None else f" {event['dots']}")
    told = f"{event['who']} spends their {event['track'].title()} advance on {gained}."
    if event.get("needs_mastery"):
        return f"{told} A fourth dot needs the crew's Mastery upgrade, which is not on its sheet."
    return told


@tells(place="alone")
def ability_gained(event: ev.AbilityGained) -> str:
    name = event["ability"]
    if event["known"]:
        told = [f"{name}: {sentence(event['text'])}"] if event["text"] else []
        if event["needs_action"]:
            told.append(f'It needs its action, written as "{name} (prowl)".')
    else:
        told = [f"{name} is kept, but {UNKNOWN_ABILITY}"]
        told += [f"Did you mean {event['close']}?"] if event["close"] else []
    for key in event.get("included_in", ()):
        told.append(f"Their {key} is taken to include that already; if it does not, change it.")
    return joined(told)
