"""What a content file holds: clock effects, parts of scores, gear, talents and opponents."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from pydantic import Field

from bstprep.model.abilities import Ability
from bstprep.model.character import Amounts, Approaches, Humours
from bstprep.model.encounter import ClockRules, Source
from bstprep.model.fields import (
    Choice,
    Label,
    Name,
    Notes,
    Several,
    Switch,
    Table,
    Text,
    Whole,
    up_to,
)
from bstprep.model.matching import candidates, match
from bstprep.model.prep_content import Prep
from bstprep.model.spelling import fold
from bstprep.model.words import APPROACHES, GROUNDS, TEMPERAMENTS, Temperament

ANY = "any"
# Scripts, saved encounters and content files may still use a theme's former name.
RENAMED_THEMES = {"deathlands": "wastes"}
# What a final clock `follows` if it is a whole small fight by itself.
NOTHING = "nothing"

Manner = Literal["", "brute", "blade", "gun", "schemer", "leader", "uncanny", "beast"]


def theme_called(typed: str, names: Sequence[str]) -> str:
    if fold(typed) and not candidates(typed, names):
        renamed = (new for old, new in RENAMED_THEMES.items() if old.startswith(fold(typed)))
        typed = next((new for new in renamed if new in names), typed)
    return names[match(typed, names, "theme")]


class _EffectName(Table):
    """The keys that are written first."""

    name: Annotated[str, Name("The same name as one of ours replaces it.")]
    kind: Source = "tier"


class ClockEffect(ClockRules, _EffectName):
    """Something a clock can do."""

    manner: Annotated[
        Manner, Choice(get_args(Manner), "How a boss fights. Its words must then suit any name.")
    ] = ""
    follows: Annotated[
        str, Label('The boss or centre that this final clock ends, or "nothing" if it is alone.')
    ] = ""
    needs_name: Annotated[bool, Switch("Its words are vague, to suit a hazard that you name.")] = (
        False
    )
    scene: Annotated[
        list[str], Several(Label(), 'What it takes for granted, such as "place: indoors".')
    ] = []
    notes: Notes = ""


class Theme(Table):
    """Effects that belong together."""

    name: Annotated[str, Name('The word for `--theme`. Effects under "any" suit every theme.')]
    title: Annotated[str, Label("Shown above the encounter.")] = ""
    people: Annotated[str, Label("Whom `{people}` stands for in an effect's text.")] = ""
    replace: Annotated[bool, Switch("Drop our effects for this theme.")] = False
    scene: Annotated[
        list[str], Several(Label(), "What every fight of this theme takes for granted.")
    ] = []
    notes: Notes = ""
    effects: list[ClockEffect] = up_to(1000)


class Edge(Table):
    """A piece of gear or a talent."""

    name: Annotated[str, Name("The same name as one of ours replaces it.")]
    text: Annotated[str, Text("How it reads on a sheet.")] = ""
    approach: Annotated[str, Choice((ANY, *APPROACHES), "Works only with this approach.")] = ANY
    environment: Annotated[str, Choice((ANY, *GROUNDS), "Works only on this ground.")] = ANY
    bonus: Annotated[int, Whole(-9, 9, "Added to a contest score.")] = 0
    free: Amounts = Field(default_factory=Amounts, description="Added to a contest bid, unpaid.")
    cost: Amounts = Field(
        default_factory=Amounts, description="Paid on a win; it does nothing without it to spare."
    )
    recoup: Amounts = Field(default_factory=Amounts, description="Added to a recoup by rating.")
    initiative: Annotated[int, Whole(-9, 9, "Added to an initiative bid, unpaid.")] = 0
    notes: Notes = ""


class Opponent(Table):
    """A word for `npc add`."""

    name: Annotated[str, Name("The same name as one of ours replaces it.")]
    text: Annotated[str, Text("Who they are.")] = ""
    approaches: Approaches = Field(default_factory=Approaches)
    humours: Humours = Field(default_factory=Humours)
    temperament: Annotated[Temperament, Choice(TEMPERAMENTS, "How they bid.")] = "steady"
    notes: Notes = ""


class Content(Table):
    """A bstprep content file."""

    replace: Annotated[bool, Switch("Drop all our themes and use only these.")] = False
    notes: Notes = ""
    themes: list[Theme] = up_to(200)
    prep: list[Prep] = up_to(200)
    gear: list[Edge] = up_to(1000)
    talents: list[Edge] = up_to(1000)
    abilities: list[Ability] = up_to(1000)
    opponents: list[Opponent] = up_to(1000)
