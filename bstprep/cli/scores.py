"""The command that ends a score."""

from typing import Annotated

from typer import Option

from bstprep.app.aftermath import ask_about_score, read_exposure, read_status
from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.model import limits
from bstprep.model.fields import Tier
from bstprep.rules.scores import Aftermath, end_score


def score_end(
    desk: Desk,
    target: Annotated[str, Option(metavar="FACTION", help="Whom the score was against.")] = "",
    tier: Annotated[
        str | None, Option(metavar="N", help="The tier of a target that is no faction of yours.")
    ] = None,
    coin: Annotated[
        int | None, Option(metavar="N", min=0, max=limits.COUNT, help="The payoff.")
    ] = None,
    heat: Annotated[
        str | None,
        Option(metavar="N|WORD", help="The exposure: quiet 0, contained 2, loud 4 or wild 6."),
    ] = None,
    high_profile: Annotated[bool, Option("--high-profile", help="Such a target: +1 heat.")] = False,
    hostile_turf: Annotated[
        bool, Option("--hostile-turf", "--hostile", help="On hostile turf: +1 heat.")
    ] = False,
    killing: Annotated[bool, Option("--killing", help="Someone was killed: +2 heat.")] = False,
    secret: Annotated[
        bool, Option("--secret", help="Nobody knows: no rep, and no loss of status.")
    ] = False,
    rep: Annotated[
        int | None, Option(metavar="N", min=0, max=99, help="Exactly this much rep.")
    ] = None,
    status: Annotated[
        list[str] | None,
        Option(metavar="N|FACTION=N", help="A change in status; the target's is -1. Repeat."),
    ] = None,
    rolled: o.Rolled = None,
    seed: o.Seed = None,
) -> None:
    """Settle rep, coin, heat, status and the entanglement, and open downtime.

    In `play` it asks for what you leave out. --rolled is the entanglement roll.

    bstprep score end --tier 2 --coin 6 --heat loud --killing
    """
    how = Aftermath(
        target,
        None if tier is None else o.read(Tier(), tier, "--tier"),
        secret,
        rep,
        coin,
        None if heat is None else read_exposure(heat),
        high_profile,
        hostile_turf,
        killing,
        tuple(map(read_status, status or ())),
        o.dice(rolled, None, seed),
    )
    if desk.in_play and desk.can_ask:
        how = ask_about_score(desk.load(), how, desk.ask)
    desk.play(end_score, how)
    crew = desk.load().crew
    given = {"coin": coin, "rep": rep, "heat": heat or rolled}
    if unkept := [k for k, flag in given.items() if flag is not None and getattr(crew, k) is None]:
        counts = " ".join(f"{key}=N" for key in unkept)
        also = " and read entanglements" if "heat" in unkept else ""
        desk.warn(
            f"To have bstprep keep count{also}, undo this and start with: bstprep crew set {counts}"
        )
