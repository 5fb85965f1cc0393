"""Blood, Sweat & Tears."""

from bstprep.model import events as ev
from bstprep.model.bid import Bid
from bstprep.model.wording import counted, listed
from bstprep.model.words import UNNAMED
from bstprep.views.narrate.harm import how_to_name
from bstprep.views.narrate.telling import Context, Words, tells
from bstprep.views.phrases import WOUNDS, bid_words, joined, with_detail
from bstprep.views.terminal import Block, Grid, Para

_TERMS = {
    "rating": "Rating",
    "own humour": "Own humour x2",
    "other humours": "Other humours",
    "ground": "Favoured ground",
    "beats": "Beats approach",
    "allies": "Allies",
}
_TIEBREAKS = {
    "player": " (a tie goes to the players)",
    "sweat": " (a tie goes to more Sweat)",
    "gm": " (the GM breaks the tie)",
}
_HUMOUR_MOVES = {
    "wound": "The pain gives {}",
    "maximum": "With a lower maximum, {} loses",
    "recoup": "{} recoups",
    "rest": "{} recoups",
    "spent": "{} spends",
}
_TIE_WON = {"holder": "by holding the turn", "bought_in": "by buying in first"}
# More sides than this are listed one under another, to fit 100 columns.
_SIDE_BY_SIDE = 5


def _known_as(event: ev.Disguises) -> str:
    masks = [f"{name} as {mask}" for name, mask in event.get("disguises", {}).items()]
    return f" The players know {listed(masks)}." if masks else ""


def _scores(sides: list[ev.Side]) -> list[Block]:
    names = dict.fromkeys(term["name"] for side in sides for term in side["terms"])
    blocks: list[Block] = []
    for start in range(0, len(sides), _SIDE_BY_SIDE):
        some = sides[start : start + _SIDE_BY_SIDE]
        values = [{term["name"]: term["value"] for term in side["terms"]} for side in some]
        rows = [
            ["", *(side["who"] for side in some)],
            ["Approach", *(side["approach"].title() for side in some)],
            ["Bid", *(str(Bid(**side["bid"])) for side in some)],
            *([_TERMS.get(n, n), *(str(v.get(n) or "-") for v in values)] for n in names),
            ["Score", *(str(side["score"]) for side in some)],
        ]
        blocks.append(Grid(rows, right=range(1, len(some) + 1)))
    return blocks


def _brief(side: ev.Side) -> str:
    helped = "".join(f", {bid_words(a['bid'])} from {a['who']}" for a in side["allies"])
    line = f"{side['approach'].title()}, {bid_words(side['bid'])}{helped}"
    return f"{side['who']} {side['score']} ({line})"


def _outcome_first(event: ev.Contest) -> str:
    verdict = "The contest is tied, so nobody gets their goal and nobody pays."
    scores = []
    for side in event["sides"]:
        if side["who"] == event["winner"]:
            won = "the tie" if event["tied"] else "the contest"
            verdict = with_detail(f"{side['who']} wins {won} and gets their goal", side["goal"])
        helped = "".join(f", plus {bid_words(a['bid'])} from {a['who']}" for a in side["allies"])
        line = f"{side['approach'].title()}, bidding {bid_words(side['bid'])}{helped}"
        scores.append(f"{side['who']} scored {side['score']} with {line}.")
    return joined([verdict, *scores])


@tells(
    players_hear="environment sides winner tied tiebreak",
    for_players=_outcome_first,
    about="newcomer",
    tone="moment",
)
def contest(event: ev.Contest, at: Context) -> Words:
    sides = event["sides"]
    title = f"Contest on {event['environment']} ground"
    verdict = ["A tie: nobody gets their goal, and nobody pays."]
    if winner := next((side for side in sides if side["who"] == event["winner"]), None):
        how = f" the tie, {_TIE_WON[event.get('tiebreak', 'holder')]}," if event["tied"] else ""
        verdict = [with_detail(f"{winner['who']} wins{how} and gets their goal", winner["goal"])]
        for side in sides:
            if side is not winner:
                goal = f" ({side['goal'].rstrip('.')})" if side["goal"] else ""
                verdict.append(f"{side['who']} fails{goal} and pays nothing.")
    if not at.live:
        return joined([f"{title}: {listed(map(_brief, sides), 'against')}.", *verdict])
    return [Para(head=title), *_scores(sides), Para(joined(verdict))]


@tells(players_hear="environment side success number", tone="moment")
def task(event: ev.Task, at: Context) -> Words:
    side = event["side"]
    number = "" if event["number"] is None else f" against {event['number']}"
    outcome = f"succeeds{number}" if event["success"] else f"fails{number} and pays nothing"
    verdict = with_detail(f"{side['who']} {outcome}", side["goal"])
    if not at.live:
        return f"Task: {_brief(side)}. {verdict}"
    ground = f" on {event['environment']} ground" if event["environment"] else ""
    return [Para(head=f"Task{ground}"), *_scores([side]), Para(verdict)]


def _winner_first(event: ev.Initiative) -> str:
    by_bid: dict[str, list[str]] = {}
    for each in event["bids"]:
        stranded = "" if each["may_win"] else " with no Sweat to win"
        by_bid.setdefault(bid_words(each["bid"]) + stranded, []).append(each["who"])
    bids = [f"{listed(names)} bid {bid}." for bid, names in by_bid.items()]
    if not event["winner"]:
        return joined(["Nobody may take the turn, so nobody pays.", *bids])
    tie = " on a tie" if event["tiebreak"] else ""
    takes = f"{event['winner']} wins the initiative{tie} and takes turn {event['turn']}"
    return joined([with_detail(takes, event["goal"]), *bids])


@tells(players_hear="turn bids winner tiebreak goal", for_players=_winner_first, about="newcomer")
def initiative(event: ev.Initiative) -> list[Block]:
    bids = []
    for each in event["bids"]:
        stranded = "" if each["may_win"] else ", but no Sweat to win with"
        bids.append(f"{each['who']} {each['total']} ({Bid(**each['bid'])}{stranded})")
    if not (winner := event["winner"]):
        return [Para(f"Initiative: {listed(bids)}. Nobody may take the turn, so nobody pays.")]
    takes = f"{winner} takes turn {event['turn']}{_TIEBREAKS.get(event['tiebreak'], '')}"
    rivals = [each["who"] for each in event["bids"] if each["who"] != winner]
    then = f"{listed(rivals)} may oppose." if rivals else "Nobody else bought in."
    return [Para(f"Initiative: {listed(bids)}. {with_detail(takes, event['goal'])} {then}")]


@tells(players_hear="who goal", about="newcomer", tone="moment", place="first")
def unopposed(event: ev.Unopposed) -> str:
    return with_detail(f"{event['who']} is unopposed, and gets their goal", event["goal"])


@tells(players_hear="who fell", place="last")
def turn_lapsed(event: ev.TurnLapsed) -> str:
    if event.get("fell"):
        return f"{event['who']} falls before they can use the turn."
    return f"{event['who']}'s turn passes without a contest."


def _is_same_payment(event: ev.Event, other: ev.Event | None) -> bool:
    return bool(other and all(event.get(k) == other.get(k) for k in ("type", "who", "reason")))


@tells(players_hear="who humour before after size reason", about="crew")
def humour(event: ev.HumourChanged, at: Context) -> str:
    """Several humours that are paid or recouped at once share a sentence."""
    change = abs(event["after"] - event["before"])
    told = f"{change} {event['humour'].title()} ({event['after']}/{event['size']})"
    if not _is_same_payment(event, at.earlier):
        told = f"{_HUMOUR_MOVES.get(event['reason'], '{} pays').format(event['who'])} {told}"
    return told + ("," if _is_same_payment(event, at.later) else ".")


@tells(players_hear="who humour", about="crew", tone="harm")
def drained(event: ev.Drained) -> str:
    so = ", and cannot win initiative until some returns" if event["humour"] == "sweat" else ""
    return f"{event['who']} is out of {event['humour'].title()}{so}."


@tells(place="prompt")
def recouped_again(event: ev.RecoupedAgain) -> str:
    recouped = f"{event['who']} already recouped {event['humour'].title()}"
    return f"{recouped}, with no contest or rest since."


@tells(players_hear="who name", tone="harm")
def standing_lost(event: ev.StandingLost, at: Context) -> str:
    dear = "someone dear" if event["name"] == UNNAMED else event["name"]
    hint = how_to_name(event["who"], "standing", event["name"], at.live)
    return f"{event['who']} loses standing with {dear}.{hint}"


@tells(players_hear="who wounds scar penalty", tone="harm")
def wounded(event: ev.Wounded, at: Context) -> str:
    which = ("a", "a second", "a third")[event["wounds"] - 1]
    penalty = f"-{event['penalty']} Power, -{event['penalty']} Technique"
    text = f"{event['who']} takes {which} wound ({penalty}). {WOUNDS[event['wounds']]}"
    if scar := event["scar"]:
        text += with_detail(" It leaves a scar", "" if scar == UNNAMED else scar)
    return text + how_to_name(event["who"], "scar", event["scar"], at.live)


@tells(players_hear="why winners", tone="moment")
def decided(event: ev.DuelDecided, at: Context) -> list[Block]:
    winners = event["winners"]
    wins = f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"
    if event["why"] == "wounds":
        head = f"{wins} the duel." if winners else "The duel is a draw."
        text = " No opponent is left standing." if winners else " Nobody is left standing."
    else:
        head = "Nobody can win initiative."
        result = f"{wins} on wounds" if winners else "the duel is a draw"
        text = f" Unless someone recoups, {result}."
    return [Para(text + (" Close it with: bstprep duel end" if at.live else ""), head)]


@tells(
    players_hear="who opponent ticks",
    blanks={"clock": "", "made": False},
    about="newcomer",
    tone="moment",
    place="alone",
)
def called_out(event: ev.CalledOut, at: Context) -> str:
    told = f"{event['who']} calls out {event['opponent']}.{_known_as(event)}"
    if at.live:
        ticks = counted(event["ticks"], "tick")
        told += f" Each wound is {ticks} on their clock, and a third wound fills it."
    if at.live and event["made"]:
        told += f" {event['opponent']} now has a sheet of their own, made from the fight's tier."
    return told


@tells(players_hear="cast begun environment", about="newcomer")
def duel_joined(event: ev.DuelJoined) -> str:
    names = listed(event["cast"])
    if event["begun"]:
        return f"{names} begin a duel on {event['environment']} ground.{_known_as(event)}"
    joining = f"{names} {'join' if event['cast'][1:] else 'joins'} the duel." if names else ""
    moving = f"The duel moves to {event['environment']} ground." if event["environment"] else ""
    return joined([joining, moving]) + _known_as(event)


@tells(players_hear="turns")
def duel_ended(event: ev.DuelEnded) -> str:
    if clock := event.get("clock"):
        return f"With {clock} out of the fight, the duel is over."
    return f"The duel ends after {counted(event['turns'], 'turn')}."
