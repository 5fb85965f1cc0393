"""Marking game nights and writing notes."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model.matching import is_named_in
from bstprep.rules.draft import Draft, rule
from bstprep.rules.experience import Award, hand_out
from bstprep.rules.fights.pace import NightsPace


def _close(draft: Draft, pace: NightsPace | None = None) -> None:
    session = draft.campaign.session
    session.open = False
    ended = draft.tell(ev.SessionEnded, number=session.number)
    if pace:
        ended["pace"] = ev.TablePace(rolls=pace.rolls, seconds_per_roll=pace.seconds)


@rule
def start_session(draft: Draft, title: str = "") -> None:
    """Start the next night, ending the last if the GM forgot to."""
    session = draft.campaign.session
    if session.open:
        _close(draft)
    session.number += 1
    session.open = True
    draft.tell(ev.SessionStarted, number=session.number, title=title)


@rule
def end_session(draft: Draft, awards: Sequence[Award] = (), pace: NightsPace | None = None) -> None:
    if not draft.campaign.session.open:
        raise Refused("No game night is under way.", hint="Start one with: bstprep session start")
    hand_out(draft, awards, "the night")
    _close(draft, pace)


@rule
def write_note(draft: Draft, text: str) -> None:
    """A note is about everyone it names, so that their log shows it."""
    about = [
        who.name
        for who in draft.campaign.everyone
        if any(is_named_in(name, text) for name in draft.campaign.spellings_of(who))
    ]
    draft.tell(ev.Note, text=text, about=about)
