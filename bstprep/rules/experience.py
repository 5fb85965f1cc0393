"""XP: marking it, and spending a full track."""

from bstprep.model import limits
from bstprep.model.character import XP_BOXES, Character
from bstprep.model.events import XpMarked
from bstprep.rules.draft import Draft


def mark_xp(draft: Draft, who: Character, track: str, amount: int, reason: str) -> None:
    """`track` is an attribute or "playbook". It is marked without a word until the table shows
    that it keeps XP, so that nothing is missing if it starts to."""
    campaign = draft.campaign
    if campaign.crew.track_xp == "off" or campaign.is_npc(who):
        return
    before = who.xp[track]
    who.xp[track] = min(max(before + amount, 0), limits.POOL)
    draft.tell(
        XpMarked(
            type="xp",
            who=who.name,
            track=track,
            amount=amount,
            before=before,
            after=who.xp[track],
            size=XP_BOXES[track],
            reason=reason,
            quiet=not campaign.tracks_xp,
        )
    )
