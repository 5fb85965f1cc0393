"""The campaign's own affairs, and what is prepared for it."""

from bstprep.model import events as ev
from bstprep.model.wording import counted
from bstprep.views.narrate.telling import tells, tells_as
from bstprep.views.phrases import value_words, with_detail

tells_as(ev.CharacterRemoved, "{who} leaves the campaign.")
tells_as(ev.Note, "Note: {text}")
tells_as(ev.TraumaMarked, "{who} has a new trauma: {name}.", players_hear="who name", tone="harm")
tells_as(ev.Tallied, "The night is tallied.", players_hear="crew", place="alone")
tells_as(ev.ScorePrepared, "Saved the score {score}.")
tells_as(ev.ScoreRevised, "Changed the {parts} of {score}.")
tells_as(ev.ScoreForgotten, "Forgot the score {score}.")
tells_as(ev.FightsDropped, "Removed {encounters}, where no clock was ever ticked.")
tells_as(ev.EncounterRemoved, "Forgot {encounter}.")


@tells(place="first")
def corrected(event: ev.Corrected) -> str:
    key = event.get("called") or event["key"].removeprefix("actions.").removeprefix("approaches.")
    now = value_words(event["after"])
    was = value_words(event["before"])
    change = f"is already {now}" if now == was else f"is now {now} (was {was})"
    return f"{event['subject']}: {key.removeprefix('humours.')} {change}."


@tells(players_hear="who npc", about="crew")
def character_added(event: ev.CharacterAdded) -> str:
    return f"{event['who']} joins the {'opposition' if event['npc'] else 'crew'}."


@tells(players_hear="number title", place="first")
def session_started(event: ev.SessionStarted) -> str:
    return with_detail(f"Night {event['number']} begins", event["title"])


@tells(players_hear="number", place="first")
def session_ended(event: ev.SessionEnded) -> str:
    told = f"Night {event['number']} ends."
    if pace := event.get("pace"):
        seconds = pace["seconds_per_roll"]
        told += f" Its {pace['rolls']} rolls in fights took about {seconds} seconds each."
    return told


@tells()
def score_laid_out(event: ev.ScoreLaidOut) -> str:
    return f"Its {counted(len(event['clocks']), 'clock')} went on the table."


@tells()
def encounter_saved(event: ev.EncounterSaved) -> str:
    return f"Saved {event['encounter']}, with {counted(event['clocks'], 'clock')}."
