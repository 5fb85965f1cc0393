"""The crew's heat and wanted level."""

from bstprep.model import limits
from bstprep.model.campaign import HEAT_BOXES, MOST_WANTED
from bstprep.model.events import Heat, Wanted
from bstprep.rules.draft import Draft


def add_heat(draft: Draft, amount: int, reason: str) -> None:
    """Mark heat, or clear it when `amount` is negative. A crew that keeps none is left alone."""
    crew = draft.campaign.crew
    if crew.heat is None:
        return
    before = crew.heat
    crew.heat = min(max(before + amount, 0), limits.COUNT)
    draft.tell(Heat(type="heat", amount=amount, before=before, after=crew.heat, reason=reason))
    if amount >= 0 and crew.heat >= HEAT_BOXES:
        levels, crew.heat = divmod(crew.heat, HEAT_BOXES)
        was, crew.wanted = crew.wanted, min(crew.wanted + levels, MOST_WANTED)
        draft.tell(Wanted(type="wanted", before=was, after=crew.wanted, heat=crew.heat))
