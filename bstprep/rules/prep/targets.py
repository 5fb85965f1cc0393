"""Putting the names of its target and its people into a score's text."""

import re

from bstprep.model.score import ScorePlan
from bstprep.model.spelling import fold

_GROUPS = (
    *("company", "guild", "watch", "gang", "crew", "club", "society", "order", "church", "cult"),
    *("family", "council", "circle", "guard", "union", "mob", "men", "brotherhood", "army"),
    *("ministry", "office", "board", "court", "legion", "syndicate", "league", "lodge", "choir"),
    *("police", "constabulary", "militia", "pack", "hand", "school", "college", "bank", "ring"),
)
_TITLES = (
    *("lord", "lady", "mister", "mr", "mrs", "miss", "madam", "doctor", "dr", "captain", "house"),
    *("sir", "dame", "mother", "father", "judge", "inspector", "baron", "baroness", "old"),
)


def in_a_sentence(target: str) -> str:
    """A group's name takes "the", and a person's does not."""
    first, *rest = target.split() or [""]
    if fold(first) == "the":
        return " ".join(["the", *rest])
    # In "Circle of Salt", the word before "of" says what it is.
    noun = (fold(target).partition(" of ")[0].split() or [""])[-1]
    is_group = noun in _GROUPS or bool(re.search(r"[^s'’ui]s$", noun))
    is_a_title = fold(first).strip(".") in _TITLES or fold(first).endswith(("'s", "’s"))
    is_a_firm = " and " in target or " & " in target
    return f"the {target}" if is_group and not (is_a_title or is_a_firm) else target


def worded(text: str, score: ScorePlan) -> str:
    """With the score's own names in place of `{target}`, `{client}` and `{villain}`."""
    names = {"target": in_a_sentence(score.target), "client": score.client}
    names["villain"] = re.sub("^The ", "the ", score.villain)

    def name(found: re.Match[str]) -> str:
        said = names[found[2]] or f"the {found[2]}"
        return said if found[1] is None else found[1] + said[:1].upper() + said[1:]

    return re.sub(r"(^|[.!?] )?\{(target|client|villain)\}", name, text)


def with_placeholder(text: str, name: str, placeholder: str) -> str:
    bare = re.escape(re.sub("(?i)^the ", "", name))
    return re.sub(rf"(?<!\w)([Tt]he )?{bare}(?!\w)", placeholder, text) if bare else text
