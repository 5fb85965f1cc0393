"""Importing a vault of notes, and refusing one that is too big, against `show`."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Target, command, timed
from bstprep.commands.notes import MOST_PAGES

PAGES = 500
PROSE = (
    "They keep **three** counting houses on the [[River|river]], and nobody who works in one has "
    "ever been seen to leave by the *front* door. See [[Session 4]] for how the crew met them.\n\n"
)
FACTION = """\
---
type: faction
tier: {tier}
status: {status}
tags: [underworld, river]
---
# Faction {n}

{prose}## People
- [[Boss {n}]] (leader, patient, ruthless)
- Runner {n} (12), who talks too much

## Faction clocks
- Bribe the [[Harbour Watch|Watch]] in ward {n} ({filled}/8)
- **Buy barge {n}** `clock {filled} / 6` %% only after the wedding %%
"""
OTHER = "---\ntype: {kind}\n---\n# Page {n}\n\nOne of a tier 2 faction.\n\n{prose}- Owes 4 coin\n"


def write_vault(name: str, factions: int) -> None:
    """Pages of about 1.5 kB. Those that are not factions are people, places and sessions."""
    for n in range(PAGES):
        kind = "faction" if n < factions else ("npc", "location", "session")[n % 3]
        page = FACTION if kind == "faction" else OTHER
        file = Path(name, f"{kind.title()}s", f"Page {n}.md")
        file.parent.mkdir(parents=True, exist_ok=True)
        values = {"tier": n % 6, "status": n % 5 - 2, "filled": n % 6, "prose": PROSE * 7}
        file.write_text(page.format(n=n, kind=kind, **values), encoding="utf-8")


def _refused() -> None:
    line = [sys.executable, "-m", "bstprep", "import", "notes", "too-big", "-c", "demo"]
    assert subprocess.run(line, capture_output=True, check=False).returncode == 1


def targets() -> Iterator[Target]:
    # A campaign of its own, or a dozen imports of 500 factions would stay in the demo's history.
    command("new imported --example", "imported")()
    show = command("show", "imported")
    for factions in (100, PAGES):
        write_vault(vault := f"vault-{factions}", factions)
        name = f"`import notes`, {PAGES} pages of which {factions} are factions / `show`"
        yield name, "at most 10", command(f"import notes {vault}", "imported"), show
    Path("too-big").mkdir()
    for n in range(MOST_PAGES + 1):
        Path("too-big", f"{n}.md").touch()
    name = f"`import notes` refusing {MOST_PAGES + 1:,} pages / `show`"
    yield name, "at most 3", timed(_refused), command("show")
