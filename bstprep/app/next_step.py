"""What a GM would sensibly do next, as a line to type."""

from typing import Literal

from bstprep.app.table import Unsaved
from bstprep.model.campaign import Campaign, Downtime
from bstprep.model.fight import Fight
from bstprep.rules.downtime_left import activities_left, can_rest, useful_activities
from bstprep.rules.duels.ending import is_over
from bstprep.rules.prep.plan import next_fight
from bstprep.views.duel import sample_reveal, short_name

Phase = Literal["setting up", "between scores", "score", "fight", "duel", "downtime"]

_ACTIVITY_LINES = {
    "recover": "heal doc 5",
    "mend": "mend 5",
    "vice": "vice 4",
    "heat": "heat 4",
    "train": "train prowess",
}


def phase_of(campaign: Campaign | None) -> Phase:
    if not campaign or not campaign.characters:
        return "setting up"
    if campaign.duel:
        return "duel"
    if campaign.fight:
        return "fight"
    if campaign.downtime:
        return "downtime"
    return "score" if campaign.score or campaign.score_clocks else "between scores"


def _in_a_duel(campaign: Campaign) -> str:
    if is_over(campaign):
        return "duel end"
    reveal = sample_reveal(campaign)
    return f"{reveal} (what the tokens show), or duel turn" if reveal else "duel turn"


def _in_a_fight(campaign: Campaign, fight: Fight) -> str:
    if not campaign.encounter().open_clocks or not fight.waiting:
        return "fight end"
    who = campaign.who(fight.waiting[0])
    return f"{short_name(campaign, who)} 5 (what they rolled)"


def _in_downtime(campaign: Campaign, downtime: Downtime) -> str:
    for name in downtime.overindulged:
        who = campaign.who(name)
        return f"{short_name(campaign, who)} overindulge heat (or away, purveyor, entanglement)"
    if any(can_rest(campaign, who) for who in campaign.active):
        return "rest (the free recovery, for everyone)"
    for who in campaign.scoundrels:
        if activities_left(campaign, who):
            line = _ACTIVITY_LINES[useful_activities(campaign, who)[0]]
            return f"{short_name(campaign, who)} {line}, or downtime end"
    return "downtime end"


def _in_a_score(campaign: Campaign) -> str:
    roll = f"{short_name(campaign, (campaign.active or campaign.characters)[0])} 5"
    danger = campaign.score.danger if campaign.score else None
    full = [clock.name for clock in campaign.score_clocks if clock.filled >= clock.size]
    if next_fight(campaign) and danger and danger.name in full:
        return "fight (the danger clock is full)"
    if next_fight(campaign):
        return f"{roll} for a roll, fight when it comes to blows"
    if campaign.score_clocks:
        return f"{roll} for a roll, fight 2 boss, or score end"
    return f"{roll} for a roll, clock Alarm 6, or score end"


def _between_scores(campaign: Campaign) -> str:
    if campaign.prepared_scores:
        return f"score start (begins {campaign.prepared_scores[-1].name})"
    if campaign.encounters and not campaign.encounter().was_fought:
        return f"fight start (begins {campaign.encounter().name})"
    if campaign.between_scores and campaign.session.open:
        return "session end, or prep to draw another score"
    return "prep to draw a score, or score NAME for your own"


def next_step(campaign: Campaign, unsaved: Unsaved) -> str:
    if not campaign.characters:
        return "add Vex, Cutter, skirmish 2"
    if campaign.duel:
        return _in_a_duel(campaign)
    if campaign.fight:
        return _in_a_fight(campaign, campaign.fight)
    if unsaved.score:
        return "start, save, redraw or print (the score just drawn)"
    if unsaved.encounter:
        return "start, redraw or print (the fight just drawn)"
    if campaign.downtime:
        return _in_downtime(campaign, campaign.downtime)
    return _in_a_score(campaign) if phase_of(campaign) == "score" else _between_scores(campaign)
