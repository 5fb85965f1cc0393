"""Asking before a new score ends a downtime in which someone skipped their vice."""

from collections.abc import Callable, Sequence

from bstprep.app.asking import Question
from bstprep.app.recording import Move, played
from bstprep.app.typed import is_yes
from bstprep.model.campaign import Campaign
from bstprep.model.wording import listed
from bstprep.rules.phases import end_downtime


def with_vices_settled(
    campaign: Campaign, moves: Sequence[Move], ask: Callable[[Question[bool]], bool]
) -> Sequence[Move]:
    """The same moves, after a downtime that ends free of charge if the GM says so."""
    if not campaign.downtime or any(move.rule is end_downtime for move in moves):
        return moves
    owing = [
        f"{event['who']} ({event['stress']} stress)"
        for event in played(campaign, moves).events
        if event["type"] == "vice_skipped" and event["stress"]
    ]
    prompt = f"This ends downtime, and {listed(owing)} skipped their vice. Charge it? (Y/n)"
    if not owing or ask(Question(prompt, is_yes, ("yes", "no"))):
        return moves
    return [Move.of(end_downtime, charge=False), *moves]
