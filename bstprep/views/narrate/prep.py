"""Prepared scores and encounters."""

from bstprep.model import events as ev
from bstprep.model.wording import counted
from bstprep.views.narrate.telling import tells, tells_as

tells_as(ev.ScorePrepared, "Saved the score {score}.")
tells_as(ev.ScoreRevised, "Changed the {parts} of {score}.")
tells_as(ev.ScoreForgotten, "Forgot the score {score}.")
tells_as(ev.FightsDropped, "Removed {encounters}, where no clock was ever ticked.")
tells_as(ev.EncounterRemoved, "Forgot {encounter}.")


@tells()
def score_laid_out(event: ev.ScoreLaidOut) -> str:
    return f"Its {counted(len(event['clocks']), 'clock')} went on the table."


@tells()
def encounter_saved(event: ev.EncounterSaved) -> str:
    return f"Saved {event['encounter']}, with {counted(event['clocks'], 'clock')}."
