"""Our effects, scores, gear and opponents, with a GM's own content file laid over them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, reduce
from pathlib import Path
from typing import Any, TypeVar, get_args

import tomli

from bstprep.model.abilities import Ability
from bstprep.model.clock_faults import trigger_faults
from bstprep.model.consistency import Fault, duplicates
from bstprep.model.content import (
    ANY,
    NOTHING,
    RENAMED_THEMES,
    ClockEffect,
    Content,
    Edge,
    Manner,
    Theme,
    theme_called,
)
from bstprep.model.matching import Named
from bstprep.model.prep_content import Idea, Prep
from bstprep.model.spelling import fold, fold_key
from bstprep.model.wording import listed, quoted
from bstprep.store.decoding import read_text
from bstprep.store.toml.parsing import read_table

_DATA = Path(__file__).parent.parent / "data"

N = TypeVar("N", bound=Named)
_GUARDED_KINDS = ("boss", "special", "hazard", "tier")


def _effect_faults(effect: ClockEffect, names: set[str]) -> Iterator[Fault]:
    yield from trigger_faults(effect)
    ward = fold(effect.guards)
    if ward and effect.kind == "final":
        yield ("guards",), "the final clock is attacked last, so it cannot guard. Remove this key."
    elif ward and ward not in (*_GUARDED_KINDS, *(names - {fold(effect.name)})):
        cause = f"{quoted(effect.guards)} is not another effect of this theme."
        yield ("guards",), f'{cause} Name one, or write "boss", "special", "hazard" or "tier".'
    if effect.follows and (effect.kind != "final" or fold(effect.follows) not in {NOTHING, *names}):
        yield ("follows",), f'only a final clock follows, and it names an effect or "{NOTHING}".'
    yield from _scene_faults(effect.scene)


def _scene_faults(scene: Sequence[str]) -> Iterator[Fault]:
    for claim in scene:
        if not all(part.strip() for part in claim.partition(":")):
            cause = f"{quoted(claim)} needs a topic, a colon and an answer"
            yield ("scene",), f'{cause}, as in "place: indoors".'


def _unknown(names: Iterable[str], known: Sequence[str], what: str) -> Iterator[str]:
    for name in names:
        if fold(name) not in map(fold, known):
            yield f"{quoted(name)} is not {what}. Choose {listed(filter(None, known), 'or', 25)}."


def _idea_faults(ideas: Sequence[Idea], harms: Sequence[str]) -> Iterator[Fault]:
    for number, idea in enumerate(ideas):
        for message in _unknown(filter(None, [idea.harm]), harms, "a kind of harm"):
            yield (number, "harm"), message
        for key in ("harm", "clock"):
            if bool(getattr(idea, key)) != (idea.cost == key):
                yield (number,), f'`{key}` and cost = "{key}" go together. Write both or neither.'


def _under(start: tuple[str | int, ...], faults: Iterable[Fault]) -> Iterator[Fault]:
    return (((*start, *path), message) for path, message in faults)


def _prep_faults(prep: Prep, content: Content) -> Iterator[Fault]:
    """A misspelt theme or place would otherwise never be drawn, and nothing would say why."""
    themes = [*_our_theme_files(), *(t.name for t in content.themes)]
    if _theme_key(prep.theme) not in map(_theme_key, themes):
        yield ("theme",), f"{quoted(prep.theme)} is no theme. Choose {listed(themes, 'or')}."
        return
    yield from duplicates((("jobs",), prep.jobs))
    yield from duplicates((("places",), prep.places))
    whole = _prep_with(content, prep.theme)
    places = [place.name for place in _overlaid(_our_shared_prep().places, whole.places)]
    harms = [kind.name for kind in _overlaid(_our_prep(ANY).harms, whole.harms)]
    for message in _unknown(prep.deals, harms, "a kind of harm"):
        yield ("deals",), message
    afters = sorted({job.after for job in _our_shared_prep().jobs})
    for number, job in enumerate(prep.jobs):
        checks = [
            ("places", job.places, places, "a place of this theme"),
            ("themes", job.themes, themes, "a theme"),
            ("manner", [job.manner], get_args(Manner), "a manner"),
            ("after", [job.after], afters, "what a job can follow"),
        ]
        for key, names, known, what in checks:
            yield from ((("jobs", number, key), fault) for fault in _unknown(names, known, what))
    yield from _under(("consequences",), _idea_faults(prep.consequences, harms))
    yield from _under(("bargains",), _idea_faults(prep.bargains, harms))
    for number, place in enumerate(prep.places):
        at = ("places", number)
        yield from _under(at, _scene_faults(place.scene))
        yield from _under((*at, "consequences"), _idea_faults(place.consequences, harms))
        if place.hazard:
            yield from _under((*at, "hazard"), trigger_faults(place.hazard))


def _faults(content: Content) -> Iterator[Fault]:
    yield from duplicates((("themes",), content.themes))
    yield from duplicates((("gear",), content.gear), (("talents",), content.talents))
    yield from duplicates((("abilities",), content.abilities))
    yield from duplicates((("opponents",), content.opponents))
    for number, prep in enumerate(content.prep):
        yield from _under(("prep", number), _prep_faults(prep, content))
    for number, theme in enumerate(content.themes):
        yield from duplicates((("themes", number, "effects"), theme.effects))
        ours = _our_theme_files().get(_theme_key(theme.name))
        effects = [*theme.effects, *(_read_our_theme(ours).effects if ours else ())]
        names = {fold(effect.name) for effect in effects}
        for place, effect in enumerate(theme.effects):
            yield from _under(("themes", number, "effects", place), _effect_faults(effect, names))


def read_content(path: Path, warn: Callable[[str], None] | None = None) -> Content:
    return read_table(read_text(path, warn=warn), str(path), Content, _faults)


def _read_ours(path: Path) -> dict[str, Any]:
    """The tests give our own files every check, so a command need not."""
    return tomli.loads(path.read_text(encoding="utf-8"))


def _read_our_theme(path: Path) -> Theme:
    return Theme.model_validate(_read_ours(path)["themes"][0])


def _overlaid(ours: Sequence[N], theirs: Sequence[N]) -> list[N]:
    return list({fold_key(each.name): each for each in [*ours, *theirs]}.values())


@cache
def _our_theme_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted((_DATA / "themes").glob("*.toml"))}


def _theme_key(name: str) -> str:
    return RENAMED_THEMES.get(fold(name), fold(name))


@cache
def _our_prep(theme: str) -> Prep:
    """Nothing may change what this returns, because it is read only once."""
    if theme not in _our_theme_files():
        return Prep(theme=theme)
    return Prep.model_validate(_read_ours(_DATA / "prep" / f"{theme}.toml")["prep"][0])


def _extended(ours: Prep, theirs: Prep) -> Prep:
    lists = {}
    for key, added in vars(theirs).items():
        if isinstance(added, list) and added:
            is_named = hasattr(added[0], "name")
            held = getattr(ours, key)
            lists[key] = _overlaid(held, added) if is_named else [*held, *added]
    rest = {"enemy": theirs.enemy or ours.enemy, "replace": theirs.replace or ours.replace}
    return ours.model_copy(update=lists | rest)


@cache
def _our_shared_prep() -> Prep:
    """The jobs and places that are written for no one theme."""
    files = sorted((_DATA / "prep" / "shared").glob("*.toml"))
    return reduce(_extended, (Prep.model_validate(_read_ours(path)["prep"][0]) for path in files))


def _prep_with(own: Content, theme: str) -> Prep:
    """The GM's parts for any theme join every theme. Ours for any theme only fill a gap."""
    theme = _theme_key(theme)
    theirs = [each for each in own.prep if _theme_key(each.theme) == theme]
    prep = Prep(theme=theme) if any(each.replace for each in theirs) else _our_prep(theme)
    for each in [*(each for each in own.prep if fold(each.theme) == ANY != theme), *theirs]:
        prep = _extended(prep, each)
    gaps = [key for key in ("targets", "places", "jobs", "deals") if not getattr(prep, key)]
    return prep.model_copy(update={key: getattr(_our_prep(ANY), key) for key in gaps})


class Library:
    """Each part is read only when a command asks for it."""

    def __init__(self, own: Path | None = None, warn: Callable[[str], None] | None = None) -> None:
        # Constructing an empty one skips building its validator, which a draw has no time for.
        self.own = read_content(own, warn) if own else Content.model_construct()
        self._our_themes = {} if self.own.replace else _our_theme_files()

    @cached_property
    def _their_themes(self) -> dict[str, list[Theme]]:
        """Under our word for the theme, where we have one."""
        found: dict[str, list[Theme]] = {}
        for theme in self.own.themes:
            ours = _theme_key(theme.name)
            found.setdefault(ours if ours in self._our_themes else theme.name, []).append(theme)
        return found

    def theme_names(self) -> list[str]:
        return list({**self._our_themes, **self._their_themes})

    def theme_name(self, typed: str) -> str:
        return theme_called(typed, self.theme_names())

    def stocked_themes(self) -> list[str]:
        """The names of those with something to draw."""
        emptied = {
            name
            for name, themes in self._their_themes.items()
            if not any(theme.effects for theme in themes)
            and (name not in self._our_themes or any(theme.replace for theme in themes))
        }
        return [name for name in self.theme_names() if name not in emptied]

    def theme(self, name: str) -> Theme:
        theme = _read_our_theme(self._our_themes[name]) if name in self._our_themes else None
        for theirs in self._their_themes.get(name, ()):
            theme = theme or theirs
            theme.title = theirs.title or theme.title
            theme.people = theirs.people or theme.people
            theme.scene = theirs.scene or theme.scene
            theme.effects = _overlaid([] if theirs.replace else theme.effects, theirs.effects)
        return theme or Theme(name=name)

    def themes(self) -> list[Theme]:
        return [self.theme(name) for name in self.theme_names()]

    def themes_for(self, theme: str, named: Iterable[str] = ()) -> list[Theme]:
        """What one draw needs: its theme, `any`, the GM's own, and the homes of named effects."""
        needed = {theme, ANY, *self._their_themes}
        if lines := [f'name = "{fold(name)}"' for name in named]:
            for name, path in self._our_themes.items():
                text = path.read_text(encoding="utf-8").lower()
                if any(line in text for line in lines):
                    needed.add(name)
        return [self.theme(name) for name in self.theme_names() if name in needed]

    def prep(self, theme: str) -> Prep:
        """The parts that one theme's scores and ideas are drawn from."""
        return _prep_with(self.own, theme)

    @cached_property
    def shared_prep(self) -> Prep:
        """All that a score of any theme can draw on. Ideas need only `prep(ANY)`."""
        # Our jobs under "any" only fill a gap, and the GM's have joined each theme already.
        general = self.prep(ANY).model_copy(update={"jobs": []})
        return general if general.replace else _extended(_our_shared_prep(), general)

    @cached_property
    def duels(self) -> Content:
        ours = Content.model_validate(_read_ours(_DATA / "duels.toml"))
        return Content(
            gear=_overlaid(ours.gear, self.own.gear),
            talents=_overlaid(ours.talents, self.own.talents),
            opponents=_overlaid(ours.opponents, self.own.opponents),
        )

    def abilities(self) -> list[Ability]:
        ours = map(Ability.model_validate, _read_ours(_DATA / "abilities.toml")["abilities"])
        return _overlaid(list(ours), self.own.abilities)

    def edges(self) -> list[Edge]:
        return [*self.duels.gear, *self.duels.talents]
