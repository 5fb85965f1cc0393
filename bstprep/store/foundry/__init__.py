"""Reading actors exported from the Blades in the Dark system for Foundry VTT."""

from pathlib import Path

from bstprep.errors import Refused
from bstprep.model.fields import found
from bstprep.model.imported_sheet import Arrival, CrewArrival
from bstprep.store.foundry.character import read_character
from bstprep.store.foundry.crew import read_crew
from bstprep.store.foundry.export import Export


def read_export(path: Path) -> Arrival | CrewArrival:
    export = Export(path)
    if export.kind not in ("character", "crew"):
        raise Refused(f"{path} holds a Foundry {found(export.kind)}, not a character or a crew.")
    if not isinstance(export.actor.get(export.root), dict):
        raise export.refuse("system", f"the {export.kind}'s sheet is missing.")
    return read_crew(export) if export.kind == "crew" else read_character(export)
