"""Sentences for the GM to read aloud about an opponent. They hint, and never give a number."""

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.words import APPROACHES, HUMOURS, Approach, Humour
from bstprep.rules.duels.disguises import masks_of
from bstprep.rules.duels.scoring import rating

_STYLE: dict[Approach, str] = {
    "power": "stands square and heavy, like someone used to going straight through things",
    "technique": "moves with drilled economy, each foot placed exactly where it was meant to go",
    "cunning": "watches everything but your weapon, and keeps a hand where you cannot see it",
}
# From empty to brimming.
_STATE: dict[Humour, tuple[str, ...]] = {
    "blood": (
        "They are bled white, and upright only from habit.",
        "They are ashen, and leaving a trail on the floor.",
        "They are cut and bruised, and guarding the worst of it.",
        "They have a scrape or so, and have barely noticed.",
        "There is good colour in their face, and no fresh blood on them.",
    ),
    "sweat": (
        "They have no breath left at all, and can only wait for you to move.",
        "They are drenched and heaving, and their guard keeps sinking.",
        "They are breathing hard, and have stopped wasting steps.",
        "There is a sheen on their brow, but their wind is good.",
        "They breathe as easily as if they had just sat down to supper.",
    ),
    "tears": (
        "Their eyes are empty. Whatever they cared about has gone out of them.",
        "Their voice cracks, and they will not meet your eye.",
        "Their jaw is tight, and the jokes have stopped.",
        "Something has nettled them, but they are hiding it well.",
        "Their gaze is level, and a little amused.",
    ),
}
_WOUNDS = (
    "",
    "They favour a wound, and the pain has sharpened them.",
    "They are badly wounded, and every movement costs them.",
    "They are wounded past fighting.",
)


def _band(points: int, most: int) -> int:
    if not points or points >= most:
        return 4 if points else 0
    return 1 + (3 * points > most) + (3 * points > 2 * most)


def size_up(campaign: Campaign, who: Character) -> list[str]:
    ratings = {approach: rating(campaign.rules, who, approach) for approach in APPROACHES}
    best = [approach for approach in APPROACHES if ratings[approach] == max(ratings.values())]
    name = masks_of(campaign, [who.name]).get(who.name, who.name)
    if len(best) == len(APPROACHES):
        lines = [f"{name} shows no favourite way of fighting."]
    else:
        lines = [f"{name} {_STYLE[best[0]]}."]
        lines += [f"{name} also {_STYLE[each]}." for each in best[1:]]
    lines += [_STATE[h][_band(who.humours[h], campaign.fullest(who, h))] for h in HUMOURS]
    return [line for line in [*lines, _WOUNDS[who.wounds]] if line]
