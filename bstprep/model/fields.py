"""The kinds of value in a file. Each reads what a GM might type, or says what would be right."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, ClassVar, Self, get_args

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import CoreSchema, core_schema

from bstprep.model import limits
from bstprep.model.patterns import any_of, numbers, or_text
from bstprep.model.spelling import clean, fold, unicode_text
from bstprep.model.wording import listed, quoted
from bstprep.model.words import SYNONYMS

_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6}
_UNTRACKED = ("off", "none", "")
_YES_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Role(Enum):
    """Annotates a field with what the store and the checks must know of it."""

    # It names characters: the names must exist, and they follow a renaming.
    MENTIONS = auto()
    # A list whose entries have unique names, by which undo finds them.
    BY_NAME = auto()
    # Written under headers of its own, even inside another table.
    HEADED = auto()
    # A list of inline tables that is written with each on a line of its own.
    ONE_TO_A_LINE = auto()


class Kind:
    """Annotates a field with its reader, its JSON Schema and its line in the manual."""

    expected = ""

    def __init__(self, about: str = "") -> None:
        self.about = about

    def read(self, value: object) -> Any:
        raise NotImplementedError

    def schema(self) -> dict[str, Any]:
        raise NotImplementedError

    def wrong(self, value: object) -> ValueError:
        return ValueError(f"expected {self.expected}, found {found(value)}.")

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, core: object, handler: object) -> dict[str, Any]:
        return self.schema() | ({"description": self.about} if self.about else {})


def found(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    return "a table" if isinstance(value, dict) else str(value).lower()


class Whole(Kind):
    def __init__(self, least: int, most: int, about: str = "") -> None:
        super().__init__(about)
        self.least = least
        self.most = most
        self.expected = f"a whole number from {least} to {most}" if least < most else str(least)

    def read(self, value: object) -> Any:
        number = value
        if isinstance(value, str) and re.fullmatch(r"\s*[-+−]?[0-9]{1,12}(\.0+)?\s*", value):
            number = float(value.replace("−", "-"))
        if isinstance(number, float) and number.is_integer():
            number = int(number)
        # `type`, because True is an int too.
        if type(number) is int and self.least <= number <= self.most:
            return number
        raise self.wrong(value)

    def schema(self) -> dict[str, Any]:
        number = {"type": "integer", "minimum": self.least, "maximum": self.most}
        return or_text(number, any_of([], numbers(self.least, self.most)))


class Worded(Whole):
    """A number that may also be written as one of some words."""

    def __init__(self, most: int, by_word: dict[str, int], about: str) -> None:
        super().__init__(0, most, about)
        self.by_word = by_word
        self.expected += f", or {listed(by_word, 'or')}"

    def read(self, value: object) -> Any:
        number = self.by_word.get(fold(value), value) if isinstance(value, str) else value
        return super().read(number)

    def schema(self) -> dict[str, Any]:
        return or_text(super().schema(), any_of(self.by_word))


class Tier(Worded):
    def __init__(self, about: str = "") -> None:
        super().__init__(6, _ROMAN, about)
        self.expected = "a tier from 0 to 6 (or I to VI)"


class Tracked(Whole):
    """A count that a crew may choose not to keep."""

    def __init__(self, about: str) -> None:
        super().__init__(0, limits.COUNT, about)
        self.expected += ', or "off"'

    def read(self, value: object) -> Any:
        untracked = value is None or (isinstance(value, str) and fold(value) in _UNTRACKED)
        return None if untracked else super().read(value)

    def schema(self) -> dict[str, Any]:
        return or_text(super().schema(), any_of(_UNTRACKED))


class Switch(Kind):
    expected = "true or false"

    def read(self, value: object) -> Any:
        answer = _YES_NO.get(fold(value)) if isinstance(value, str) else value
        if isinstance(answer, bool):
            return answer
        raise self.wrong(value)

    def schema(self) -> dict[str, Any]:
        return or_text({"type": "boolean"}, any_of(_YES_NO))


class Choice(Kind):
    def __init__(self, words: tuple[str, ...], about: str = "") -> None:
        super().__init__(about)
        self.words = words
        self.expected = listed((f'"{word}"' for word in words), "or")

    def read(self, value: object) -> Any:
        if isinstance(value, str) and value in self.words:
            return value
        if isinstance(value, str) or (type(value) is int and abs(value) < 10):
            said = fold(str(value)).replace(" ", "")
            if (said := SYNONYMS.get(said, said)) in self.words:
                return said
        raise self.wrong(value)

    def schema(self) -> dict[str, Any]:
        digits = [int(word) for word in self.words if word.isdigit() and len(word) == 1]
        synonyms = [said for said, meant in SYNONYMS.items() if meant in self.words]
        return or_text({"enum": [*self.words, *digits]}, any_of([*self.words, *synonyms]))


class Scale(Choice):
    """Steps from a blank one upwards. A step may be written as its number."""

    def read(self, value: object) -> Any:
        steps = {"none": "", **{str(number): word for number, word in enumerate(self.words)}}
        return super().read(steps.get(fold(str(value)), value))

    def schema(self) -> dict[str, Any]:
        step = Worded(len(self.words) - 1, {"none": 0}, "")
        return {"anyOf": [*super().schema()["anyOf"], *step.schema()["anyOf"]]}


class Text(Kind):
    expected = "text in quotes"
    longest = limits.TEXT

    def read(self, value: object) -> Any:
        if not isinstance(value, str):
            raise self.wrong(value)
        if len(value) > self.longest:
            raise ValueError(f"{len(value)} characters is too long; the limit is {self.longest}.")
        return unicode_text(value)

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "maxLength": self.longest}


class Label(Text):
    """A few words on one line."""

    longest = limits.NAME

    def read(self, value: object) -> Any:
        text = super().read(value)
        return " ".join(text.split()) if text.isprintable() else clean(text)


class Name(Label):
    expected = "a name in quotes"

    def read(self, value: object) -> Any:
        if name := super().read(value):
            return name
        raise ValueError("a name cannot be blank.")


class Several(Kind):
    """A list of one kind. A lone value counts as a list of one."""

    def __init__(self, each: Kind, about: str = "", most: int = limits.LIST) -> None:
        super().__init__(about)
        self.each = each
        self.most = most
        self.expected = f"a list, each {each.expected}"

    def read(self, value: object) -> Any:
        values = value if isinstance(value, list) else [value]
        if len(values) > self.most:
            raise ValueError(f"{len(values)} entries is too many; the limit is {self.most}.")
        return [self.each.read(item) for item in values]

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [self.list_schema(), self.each.schema()]}

    def list_schema(self) -> dict[str, Any]:
        return {"type": "array", "items": self.each.schema(), "maxItems": self.most}


class Row(Several):
    """A row of a rules table: exactly `length` numbers."""

    def __init__(self, length: int, each: Whole, about: str) -> None:
        super().__init__(each, about, length)
        self.expected = f"a list of {length} numbers from {each.least} to {each.most}"

    def read(self, value: object) -> Any:
        if not isinstance(value, list) or len(value) != self.most:
            raise self.wrong(value)
        return super().read(value)

    def schema(self) -> dict[str, Any]:
        return self.list_schema() | {"minItems": self.most}


class Table(BaseModel):
    """A TOML table. Unknown keys are refused, so a typo never reads as a default."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    # Keys written out even at their defaults, because a GM looks for them in the file.
    always_written: ClassVar[tuple[str, ...]] = ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def twin(self) -> Self:
        """A deep copy, several times quicker than pydantic's."""
        values = self.__dict__.copy()
        lists, tables = _containers(type(self))
        for key in lists:
            values[key] = [*values[key]]
        for key in tables:
            if type(held := values[key]) is list:
                values[key] = [each.twin() for each in held] if held else []
            elif held is not None:
                values[key] = held.twin()
        # The pickle protocol takes half the time of `model_copy`.
        twin = object.__new__(type(self))
        state = self.__getstate__()
        state["__dict__"] = values
        twin.__setstate__(state)
        return twin

    @classmethod
    @cache
    def keys_with(cls, role: Role) -> tuple[str, ...]:
        return tuple(key for key, field in cls.model_fields.items() if role in field.metadata)

    @classmethod
    @cache
    def table_in(cls, key: str) -> "type[Table] | None":
        """The table that a key holds one or a list of. None for a key that holds a value."""
        held: Any = cls.model_fields[key].annotation
        return None if cls.kind_of(key) else (get_args(held) or [held])[0]

    @classmethod
    def table_at(cls, path: Sequence[str | int]) -> "type[Table]":
        table = cls
        for key in path:
            if isinstance(key, str):
                table = table.table_in(key) or table
        return table

    @classmethod
    @cache
    def kind_of(cls, key: str) -> Kind | None:
        """None for a key that holds tables."""
        return next((m for m in cls.model_fields[key].metadata if isinstance(m, Kind)), None)

    @classmethod
    def default_of(cls, key: str) -> Any:
        return cls.model_fields[key].get_default(call_default_factory=True)


@cache
def _containers(table: type[Table]) -> tuple[list[str], list[str]]:
    """The keys that hold lists of values, and those that hold tables."""
    kinds = {key: table.kind_of(key) for key in table.model_fields}
    lists = [key for key, kind in kinds.items() if isinstance(kind, Several)]
    return lists, [key for key, kind in kinds.items() if kind is None]


def no_entries() -> list[Any]:
    """In place of `list`, whose signature takes pydantic several milliseconds to read."""
    return []


def up_to(most: int) -> Any:
    """The default of a list of tables: empty, and with room for so many."""
    return Field(default_factory=no_entries, max_length=most)


def roll_call(about: str) -> Several:
    return Several(Name(), about, 2 * limits.CHARACTERS)


Notes = Annotated[str, Text("Anything you like; bstprep keeps it.")]
