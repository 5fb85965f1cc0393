"""Our effects, gear and opponents, with a GM's own content file laid over them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from bstprep.model.abilities import Ability
from bstprep.model.consistency import Fault, duplicates
from bstprep.model.content import Content, Edge, Theme
from bstprep.model.matching import Named
from bstprep.model.spelling import fold, fold_key
from bstprep.store.decoding import read_text
from bstprep.store.parsing import read_table

_DATA = Path(__file__).parent.parent / "data"

N = TypeVar("N", bound=Named)


def _faults(content: Content) -> Iterator[Fault]:
    yield from duplicates((("themes",), content.themes))
    yield from duplicates((("gear",), content.gear), (("talents",), content.talents))
    yield from duplicates((("abilities",), content.abilities))
    yield from duplicates((("opponents",), content.opponents))
    for number, theme in enumerate(content.themes):
        yield from duplicates((("themes", number, "effects"), theme.effects))


def read_content(path: Path) -> Content:
    return read_table(read_text(path), str(path), Content, _faults)


def _overlaid(ours: Sequence[N], theirs: Sequence[N]) -> list[N]:
    return list({fold_key(each.name): each for each in [*ours, *theirs]}.values())


class Library:
    """Each part is read only when a command asks for it."""

    def __init__(self, own: Path | None = None) -> None:
        self.own = read_content(own) if own else Content()

    def themes(self) -> list[Theme]:
        files = [] if self.own.replace else sorted((_DATA / "themes").glob("*.toml"))
        themes = {theme.name: theme for path in files for theme in read_content(path).themes}
        for theirs in self.own.themes:
            ours = themes.setdefault(fold(theirs.name), theirs)
            ours.title = theirs.title or ours.title
            ours.effects = _overlaid([] if theirs.replace else ours.effects, theirs.effects)
        return list(themes.values())

    @cached_property
    def duels(self) -> Content:
        ours = read_content(_DATA / "duels.toml")
        return Content(
            gear=_overlaid(ours.gear, self.own.gear),
            talents=_overlaid(ours.talents, self.own.talents),
            opponents=_overlaid(ours.opponents, self.own.opponents),
        )

    def abilities(self) -> list[Ability]:
        return _overlaid(read_content(_DATA / "abilities.toml").abilities, self.own.abilities)

    def edges(self) -> list[Edge]:
        return [*self.duels.gear, *self.duels.talents]
