"""Rolls, and who comes and goes in a fight."""

from bstprep.model import events as ev
from bstprep.model.wording import counted, listed
from bstprep.model.words import Result
from bstprep.views.narrate.clocks import shifts_named
from bstprep.views.narrate.telling import Context, tells, tells_as
from bstprep.views.phrases import bonus_words, capitalised, dice_words, joined, sentence
from bstprep.views.terminal import Block, Para

_ACTION: dict[Result, str] = {
    "1-3": "it goes badly",
    "4-5": "a success, with a consequence",
    "6": "a full success",
    "critical": "a success, and something more",
}
_FORTUNE: dict[Result, str] = {
    "1-3": "A poor outcome, or little effect.",
    "4-5": "A mixed outcome, or standard effect.",
    "6": "A good outcome, or full effect.",
    "critical": "An exceptional outcome, or extreme effect.",
}
_MOVES = {
    "assist": "assisting",
    "protect": "protecting",
    "group": "group actions",
    "set-up": "set-ups",
    "push": "pushing",
    "leave": "leaving",
}
# The dice of a bigger group would fill the television.
_MOST_THROWS_TOLD = 3

tells_as(
    ev.FightStarted,
    "{encounter} begins, with {crew}.",
    players_hear="encounter crew",
    tone="moment",
    place="first",
)
tells_as(ev.FightWon, "The fight is won!", players_hear="encounter", tone="moment")
tells_as(ev.CrewFled, "The crew flees.", players_hear="encounter crew", tone="moment")
tells_as(ev.Joined, "{who} joins the fight.", players_hear="who", about="newcomer")
tells_as(ev.Left, "{who} leaves the fight.", players_hear="who")
tells_as(ev.Protected, "{by} steps in to protect {who}.", players_hear="who by")
tells_as(ev.EncounterReset, "The clocks of {encounter} are empty again.")


def _upshot(event: ev.Rolled, says_no_attack: bool) -> str:
    if event.get("no_fight"):
        ticks = f"; {counted(event['dealt'], 'tick')} on {event['target']}"
        return _ACTION[event["roll"]["result"]] + (ticks if event["target"] else "")
    nothing = "attacks nothing, " if says_no_attack else ""
    return (f"deals {event['dealt']}, " if event["target"] else nothing) + f"takes {event['taken']}"


def _roll(event: ev.Rolled, for_players: bool = True) -> str:
    """The players are never told that nothing was attacked, as it may have been a hidden clock."""
    action = event.get("action_name", event["action"])
    action = f"{capitalised(action)} " if action else ""
    if group := event["group"]:
        dice = "; ".join(f"{each['who']} {dice_words(each['roll'])}" for each in group)
        if for_players and len(group) > _MOST_THROWS_TOLD:
            dice = f"the best of {len(group)} rolls is {dice_words(event['roll'])}"
        start = f"{event['who']} leads a group {action}action ({dice})"
    else:
        start = f"{event['who']} rolls {action}{dice_words(event['roll'])}"
    if event["bonus_dice"]:
        comma = "," if start.endswith("critical") else ""
        start += f"{comma} with {bonus_words(event['bonus_dice'])}"
    lost = f"; {listed(event['swallowed'])} can go no further" if event["swallowed"] else ""
    why = f" ({shifts_named(event['shifts'])}{lost})" if event["shifts"] else ""
    terms = f"{event['position']}/{event['effect']}" if event["effect"] else event["position"]
    where = ", outside a fight" if event.get("no_fight") else ""
    stated = ", as the GM rules" if event["stated"] else ""
    return f"{start} at {terms}{why}{where}: {_upshot(event, not for_players)}{stated}."


@tells(
    players_hear="who action roll group bonus_dice named_position named_effect position effect "
    "shifts swallowed target dealt taken stated action_name no_fight",
    for_players=_roll,
    about="newcomer",
    tone="cause",
    place="last",
)
def rolled(event: ev.Rolled, at: Context) -> str:
    told = _roll(event, for_players=False)
    if at.live and (unused := capitalised(event.get("unused_weakness", ""))):
        told += f" If that was {unused}, name it for +1 effect: {event['target']} is weak to it."
    return told


@tells()
def fortune(event: ev.Fortune) -> str:
    dice = f"Fortune rolls {dice_words(event['roll'])}."
    return joined([sentence(event["question"]), dice, _FORTUNE[event["roll"]["result"]]])


@tells(players_hear="roll position", place="first")
def engagement(event: ev.Engagement) -> str:
    past = ", already past the first obstacle" if event["roll"]["result"] == "critical" else ""
    starts = f"the crew starts in a {event['position']} position{past}"
    return f"The engagement roll is {dice_words(event['roll'])}: {starts}."


@tells(players_hear="who gives crew by_hand")
def set_up(event: ev.SetUp) -> str:
    if event.get("by_hand"):
        return f"Give whoever follows through +1 {event['gives']}."
    if event["crew"]:
        return f"The set-up gives {listed(event['crew'])} +1 {event['gives']} next time."
    return "The set-up helps nobody."


@tells(players_hear="clock move")
def forbidden(event: ev.MoveForbidden) -> list[Block]:
    rule = f"{event['clock']} forbids {_MOVES.get(event['move'], event['move'])}"
    return [Para(f"Warning: {rule}. It stands on the GM's word.", tone="warn")]


@tells(players_hear="round", place="prompt")
def round_ended(event: ev.RoundEnded) -> str:
    return f"Round {event['round'] + 1} begins."


@tells(players_hear="crew", tone="harm")
def out_of_score(event: ev.OutOfScore, at: Context) -> str:
    back = " To bring someone back, use fight join or score start." if at.live else ""
    return f"Trauma has taken {listed(event['crew'])} out of this score.{back}"


@tells(players_hear="encounter rounds open_clocks fled", tone="moment")
def fight_ended(event: ev.FightEnded) -> str:
    rounds = f" after {counted(event['rounds'], 'round')}" if event["rounds"] else ""
    left = f" Left open: {listed(event['open_clocks'])}." if event["open_clocks"] else ""
    fled = "The enemy flees. " if event["fled"] else ""
    return f"{fled}{event['encounter']} ends{rounds}.{left}"
