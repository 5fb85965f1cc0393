"""A crew's export."""

from typing import Any

from bstprep.model import limits
from bstprep.model.campaign import Crew
from bstprep.model.fields import Name
from bstprep.model.imported_sheet import CrewArrival
from bstprep.store.foundry.effects import unwrapped
from bstprep.store.foundry.export import Export

_NOT_KEPT = {"lair": "lair", "experience": "crew XP", "acquaintances": "contacts"}
_KEYS = {"tier": "tier", "hold": "hold", "heat": "heat", "wanted": "wanted", "rep": "reputation"}


def _value(export: Export, ours: str, theirs: str) -> Any:
    held = export.get(theirs)
    held = unwrapped(held.get("value") if isinstance(held, dict) else held)
    kind = Crew.kind_of(ours)
    return (
        export.check(kind, held, export.root, theirs)
        if kind and held not in (None, "", [])
        else None
    )


def read_crew(export: Export) -> CrewArrival:
    given = {ours: _value(export, ours, theirs) for ours, theirs in _KEYS.items()}
    purses = [export.number(limits.COUNT // 2, key, "value") for key in ("coins", "vault")]
    if purses != [None, None]:
        given["coin"] = sum(coin or 0 for coin in purses)
    given["abilities"] = export.abilities("crew_ability") or None
    fields = {key: value for key, value in given.items() if value is not None}
    stress, trauma = (export.number(9, "scoundrel", f"add_{box}") for box in ("stress", "trauma"))
    export.note_what_is_left(("crew_ability",), _NOT_KEPT)
    return CrewArrival(
        name=export.check(Name(), export.actor.get("name") or "the crew", "name"),
        crew=Crew.model_validate(fields),
        keys=tuple(fields),
        left_out=export.left_out,
        stress_boxes=stress or 0,
        trauma_boxes=trauma or 0,
    )
