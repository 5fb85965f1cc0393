"""Proving, before anything is written, that edits give the campaign that they are meant to."""

from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import ValidationError

from bstprep.errors import BrokenFile, Refused
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.consistency import settle
from bstprep.store.decoding import Style, encode
from bstprep.store.toml.edits import Edit, apply_edits
from bstprep.store.toml.loading import Loaded, load
from bstprep.store.toml.parsing import explain, key_name

MAKE_ROOM = "Make room with: bstprep forget ENCOUNTER"


class Edited(NamedTuple):
    """Edits to a file, and what it reads as once they are made."""

    edits: list[Edit]
    result: Loaded
    rewritten: bool = False


def checked(data: dict[str, Any]) -> Campaign:
    """The campaign as a file would give it back, or a refusal if no file may hold it."""
    try:
        campaign = Campaign.model_validate(data)
        faults = settle(campaign)
    except ValidationError as error:
        faults = [(each["loc"], explain(Campaign, each)) for each in error.errors()]
    if faults:
        raise Refused(f"Nothing was changed. {key_name(faults[0][0])}: {faults[0][1]}")
    return campaign


def read_back(old: Loaded, edits: list[Edit], style: Style) -> Edited:
    raw = encode(apply_edits(old.text, edits), style)
    if len(raw) > limits.FILE_BYTES:
        limit = f"{limits.FILE_BYTES / 1e6:g} MB"
        raise Refused(f"That would take the campaign past its limit of {limit}.", hint=MAKE_ROOM)
    return Edited(edits, load(raw, "", old, lambda: style.codec))


def proved(old: Loaded, edits: list[Edit], new: Campaign) -> Edited | None:
    # Editors cannot tell UTF-16 without its mark.
    marked = old.style.marked or old.style.codec.startswith(("utf-16", "utf-32"))
    with suppress(BrokenFile):
        edited = read_back(old, edits, old.style._replace(marked=marked))
        return edited if edited.result.campaign == new else None
    return None
