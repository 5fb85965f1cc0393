"""Import paths of the first release, and where their names live now."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED: dict[str, tuple[str, ...]] = {
    "cli.desk": ("cli.context",),
    "cli.press": ("cli.print_job",),
    "model.arrival": ("model.imported_sheet",),
    "model.names": ("model.spelling", "model.wording", "model.matching"),
    "odds.outlook": ("odds.harm_odds",),
    "odds.spreads": ("odds.distributions",),
    "odds.terms": ("odds.contest_terms",),
    "rules.clocks": (
        "rules.fights.ticking",
        "rules.fights.clock_edits",
        "rules.fights.saved_encounters",
    ),
    "rules.contest": ("rules.duels.contest",),
    "rules.fight": ("rules.fights.fight",),
    "rules.generate": ("rules.fights.generate",),
    "rules.humours": ("rules.duels.humours",),
    "rules.initiative": ("rules.duels.initiative",),
    "rules.roll": ("rules.fights.roll",),
    "rules.rounds": ("rules.fights.rounds",),
    "rules.scoring": ("rules.duels.scoring",),
    "rules.temperament": ("rules.duels.temperament",),
    "rules.ticks": ("rules.fights.ticks",),
    "store.outline": ("store.toml_spans",),
    "store.shelf": ("store.campaign_folder",),
    "views.screen": ("views.terminal",),
    "views.table": ("views.fight", "views.duel", "views.overview", "views.character"),
}


class _OldPaths:
    """Asked last, so only when no real module has the name."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, rest = name.partition(".")
        known = package == "bstprep" and rest in MOVED
        return ModuleSpec(name, self) if known else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        for home in MOVED[module.__name__.removeprefix("bstprep.")]:
            names = vars(import_module(f"bstprep.{home}"))
            vars(module).update({k: v for k, v in names.items() if not k.startswith("_")})


def install() -> None:
    sys.meta_path.append(_OldPaths())
