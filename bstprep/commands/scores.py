"""Beginning a score, its flashbacks, and settling its aftermath."""

from functools import partial
from typing import Annotated

from bstprep.app import typed
from bstprep.app.aftermath import ask_about_score, left_unsettled, read_exposure, read_status
from bstprep.app.asking import Question
from bstprep.app.recording import Move, played
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command, flag, ranged, switch
from bstprep.errors import Malformed, Refused
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.fields import Whole
from bstprep.model.matching import candidates, match
from bstprep.model.score import Score
from bstprep.model.wording import listed
from bstprep.rules import phases, scores
from bstprep.rules.prep.plan import plan_under_way
from bstprep.rules.scores import Aftermath
from bstprep.views.terminal import Para

# What a short line may say of a score's end.
_HOW_IT_WENT = (
    "target=a_faction? tier=a_tier? coin=so_much_coin? rep=so_much_rep? "
    "heat=so_much_heat|exposure? high_profile=high_profile? hostile_turf=hostile_turf? "
    "killing=killing? secret=hide? payoff? heat?"
)


def _name_only(table: Table, campaign: Campaign, name: str, target: str) -> Reply:
    """Begin a score that was not prepared."""
    from bstprep.app.prep import waiting

    running = plan_under_way(campaign)
    if running and (not name or candidates(name, [running.score.name])):
        raise Refused(
            f"{running.score.name} is already under way.",
            hint="End it with: bstprep score end. Change its target with: bstprep prep target NAME",
        )
    if not name and not target and (drawn := waiting.unsaved_plan(table, campaign)):
        table.warn(
            f"{drawn.score.name} was drawn and not saved, so this score is a blank one. "
            "To run that one instead: bstprep prep start"
        )
    return table.play(phases.start_score, name, target)


@command(
    "score start",
    "start score words=text? target=for_faction?",
    "^score words=text target=for_faction? %!score",
    "start @prepared @!score @!drawn_fight @!drawn_score",
    does="writes",
)
def start(
    table: Table,
    words: Annotated[Words, argument("[NAME]", "A prepared score, or any name.")] = None,
    target: Annotated[str, o.label("Whom the score is against.", metavar="FACTION")] = "",
) -> Reply:
    """Begin a new score. Armor and heavy armor come back.

    A prepared score's clocks go on the table. With no name, it is the latest that is prepared.

    bstprep score start
    bstprep score start The Velvet Box
    """
    from bstprep.app.prep import waiting

    name = o.phrase(words)
    campaign = table.load()
    prepared = [each.name for each in campaign.prepared_scores]
    drawn = waiting.unsaved_plan(table, campaign) if name else table.unsaved.score
    names = [*prepared, *([drawn.score.name] if drawn else [])]
    is_prepared = candidates(name, names) if name else names and not target
    if not is_prepared:
        return _name_only(table, campaign, name, target)
    from bstprep.app.prep.presenting import Then, present
    from bstprep.app.prep.revising import Part, reworded

    chosen = names[match(name, list(dict.fromkeys(names)), "score")] if name else names[-1]
    found = waiting.find(table, campaign, chosen)
    plan = reworded(table, campaign, found.plan, Part("target"), target) if target else found.plan
    if not name and (others := [each for each in prepared if each != plan.score.name]):
        table.warn(f"Also prepared: {listed(others, most=5)}. To begin one, undo this and name it.")
    return present(table, campaign, found, plan, Then(start=True))


def _warn_of_untracked(table: Table, how: Aftermath) -> None:
    crew = table.load().crew
    given = {
        "coin": how.coin is not None,
        "rep": how.rep is not None,
        "heat": how.exposure is not None or bool(how.dice.rolled),
    }
    if unkept := [key for key in given if given[key] and getattr(crew, key) is None]:
        counts = " ".join(f"{key}=N" for key in unkept)
        also = " and read entanglements" if "heat" in unkept else ""
        table.warn(
            f"To have bstprep keep count{also}, undo this and start with: bstprep crew set {counts}"
        )


def _left_to_the_gm(score: Score) -> str:
    """What success promised in words, with no key that plays it."""
    payoff = "" if score.favour or score.debt else score.payoff
    is_played = score.clears_heat or score.sets_back or score.eases or score.settles
    return payoff if is_played else f"{payoff} {score.stake}".strip()


@command(
    "score end",
    f"end score {_HOW_IT_WENT} won? downtime?",
    f"score|payoff outcome=how_it_ended {_HOW_IT_WENT} end?",
    f"payoff coin=n? {_HOW_IT_WENT} score? end? %!downtime",
    f"score down {_HOW_IT_WENT} %sure",
)
def end(
    table: Table,
    outcome: Annotated[
        str | None, o.one_of(("won", "failed"), "[won|failed]", "By default it was won.", "outcome")
    ] = None,
    failed: Annotated[bool, switch("No rep, and none of what was promised.")] = False,
    target: Annotated[str, flag("FACTION", "Whom the score was against.")] = "",
    tier: Annotated[int | None, o.tier("The tier of a target that is no faction of yours.")] = None,
    coin: Annotated[int | None, ranged(0, limits.COUNT, "The payoff.")] = None,
    heat: Annotated[
        str | None, flag("N|WORD", "The exposure: quiet 0, contained 2, loud 4 or wild 6.")
    ] = None,
    high_profile: Annotated[bool, switch("Such a target: +1 heat.")] = False,
    hostile_turf: Annotated[
        bool, switch("On hostile turf: +1 heat.", "--hostile-turf", "--hostile")
    ] = False,
    killing: Annotated[bool, switch("Someone was killed: +2 heat.")] = False,
    secret: Annotated[bool, switch("Nobody knows: no rep, and no loss of status.")] = False,
    rep: Annotated[int | None, ranged(0, 99, "Exactly this much rep.")] = None,
    status: Annotated[
        Words, flag("N|FACTION=N", "A change in status; the target's is -1. Repeat.")
    ] = None,
    rolled: o.Rolled = None,
    seed: o.Seed = None,
) -> Reply:
    """Settle rep, coin, heat, status and the entanglement, and open downtime.

    At a terminal it asks for what you leave out. --rolled is the entanglement roll.

    bstprep score end --tier 2 --coin 6 --heat loud --killing
    bstprep score end failed --heat contained
    """
    how = Aftermath(
        target,
        tier,
        secret,
        rep,
        coin,
        None if heat is None else read_exposure(heat),
        high_profile,
        hostile_turf,
        killing,
        tuple(map(read_status, status or ())),
        typed.dice_from(table.random(seed), rolled),
        failed or outcome == "failed",
    )
    campaign = table.load()
    moves = [] if campaign.score else left_unsettled(table, campaign)
    campaign, _ = played(campaign, moves)
    if table.console.follows_up:
        how = ask_about_score(campaign, how, table.ask)
    score = campaign.score
    if score and score.encounters:
        from bstprep.rules.prep.keeping import drop_unfought_fights

        moves.append(Move.of(drop_unfought_fights))
    reply = table.play_all([*moves, Move.of(scores.end_score, how)])
    _warn_of_untracked(table, how)
    if score and not how.failed and (gains := _left_to_the_gm(score)):
        reply.followed_by(Para(gains, "Since the job was done: "))
    return reply


@command(
    "flashback",
    "who flashback stress=price? what=text? stress? becomes?",
    menu=menu.IN_A_SCORE,
)
def flashback(
    table: Table,
    who: o.Who,
    stress: Annotated[int | None, argument("[STRESS]", "Its price.", min=0, max=99)] = None,
    what: Annotated[Words, argument("[WHAT]", "What was done.")] = None,
    trauma: o.TraumaWord = "",
) -> Reply:
    """Play a flashback, for 0, 1, 2 or more stress.

    bstprep flashback ash 1 bribed the cook
    """
    deed = typed.prose(" ".join(what or ()))
    if stress is None:
        name = table.load().who(who).name
        if not table.console.can_ask:
            raise Malformed(
                "Say how much stress the flashback costs: 0, 1, 2 or more.",
                hint=f'For example: bstprep flashback "{name}" 1 {deed}'.strip(),
            )
        prompt = f"Stress for {name}'s flashback? (0 easy, 1 unlikely, 2 or more elaborate)"
        price = partial(typed.read, Whole(0, 99), what="Stress")
        stress = table.ask(Question(prompt, price, ("0", "1", "2")))
    return table.play(scores.flashback, who, stress, deed, trauma)
