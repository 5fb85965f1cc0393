"""Making a job of a hook that the GM typed."""

import re

from bstprep.model.prep_content import Job
from bstprep.rules.prep.stock import Stock, words_of

_NAME = r"[A-Z][\w'-]+(?: [A-Z][\w'-]+)*"
_TITLED = r"\b(?:from|against) ((?:Lord|Lady|Captain|Doctor|Judge|Inspector|Father|Mother) {})"


def job_for(hook: str, stock: Stock) -> Job:
    """The first word that says what the crew is to do picks the key obstacle and the twist."""
    blanks = [job for job in [*stock.own.jobs, *stock.general.jobs] if job.after == "hook"]
    blanks = blanks or [Job(name="A Job of Your Own", hook="", obstacle=None)]
    called = (job for word in words_of(hook) for job in blanks if word in job.words)
    job = next(called, blanks[-1])
    patterns = [_TITLED.format(_NAME)]
    if "{villain}" in job.hook and job.words:
        # The job is aimed at a person, who is named straight after the verb.
        patterns.insert(0, rf"\b(?i:{'|'.join(map(re.escape, job.words))}) ({_NAME}|the \w+)")
    named = next((found[1] for each in patterns if (found := re.search(each, hook))), job.villain)
    return job.model_copy(update={"hook": hook, "villain": named[:1].upper() + named[1:]})


def place_in(hook: str, stock: Stock) -> str:
    """The last kind of place that it mentions, or blank."""
    words = reversed(words_of(hook))
    return next((f"The {w}" for w in words if any(w in each.words for each in stock.places)), "")


def is_rewording(old: str, new: str) -> bool:
    """Whether most of its words were already there, so that it is still the same job."""
    words = {word for word in words_of(new) if len(word) > 3}
    return 2 * len(words & {*words_of(old)}) > len(words)
