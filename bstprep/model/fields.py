"""The kinds of value in a file. Each reads what a GM might type, or says what would be right."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, ClassVar, Self, get_args

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import CoreSchema, core_schema

from bstprep.model import limits
from bstprep.model.spelling import clean, fold, unicode_text
from bstprep.model.wording import listed, quoted
from bstprep.model.words import SYNONYMS

_set = object.__setattr__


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
    """Annotates a field with its reader, and with what the manual and the JSON Schema say of it."""

    expected = ""
    # Words that may be written in place of a value, each with the value that it stands for.
    spellings: Mapping[str, object] = {}

    def __init__(self, about: str = "") -> None:
        self.about = about

    def read(self, value: object) -> Any:
        if isinstance(value, str) and fold(value) in self.spellings:
            return self.spellings[fold(value)]
        raise ValueError(f"expected {self.expected}, found {found(value)}.")

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read, metadata={"kind": self})


def found(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    return "a table" if isinstance(value, dict) else str(value).lower()


class Whole(Kind):
    def __init__(self, least: int, most: int, about: str = "", **spellings: int) -> None:
        super().__init__(about)
        self.least = least
        self.most = most
        self.spellings = spellings
        self.expected = f"a whole number from {least} to {most}" if least < most else str(least)
        if spellings:
            self.expected += f", or {listed(spellings, 'or')}"

    def read(self, value: object) -> Any:
        number = value
        if isinstance(value, str) and re.fullmatch(r"\s*[-+−]?[0-9]{1,12}(\.0+)?\s*", value):
            number = float(value.replace("−", "-"))
        if isinstance(number, float) and number.is_integer():
            number = int(number)
        # `type`, because True is an int too.
        if type(number) is int and self.least <= number <= self.most:
            return number
        return super().read(value)


class Tier(Whole):
    def __init__(self, about: str = "") -> None:
        super().__init__(0, 6, about, i=1, ii=2, iii=3, iv=4, v=5, vi=6)
        self.expected = "a tier from 0 to 6 (or I to VI)"


class Tracked(Whole):
    """A count that a crew may choose not to keep."""

    def __init__(self, about: str) -> None:
        super().__init__(0, limits.COUNT, about)
        self.spellings = dict.fromkeys(("off", "none", ""))
        self.expected += ', or "off"'

    def read(self, value: object) -> Any:
        return None if value is None else super().read(value)


class Switch(Kind):
    expected = "true or false"
    spellings = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

    def read(self, value: object) -> Any:
        return value if isinstance(value, bool) else super().read(value)


class Choice(Kind):
    def __init__(self, words: tuple[str, ...], about: str = "", **spellings: str) -> None:
        super().__init__(about)
        self.words = words
        synonyms = {said: meant for said, meant in SYNONYMS.items() if meant in words}
        self.spellings = {word: word for word in words} | synonyms | spellings
        self.expected = listed((f'"{word}"' for word in words), "or")

    def read(self, value: object) -> Any:
        is_word = isinstance(value, str) or (type(value) is int and abs(value) < 10)
        if is_word and (said := fold(str(value)).replace(" ", "")) in self.spellings:
            return self.spellings[said]
        return super().read(value)


class Text(Kind):
    expected = "text in quotes"
    longest = limits.TEXT

    def read(self, value: object) -> Any:
        if not isinstance(value, str):
            return super().read(value)
        if len(value) > self.longest:
            raise ValueError(f"{len(value)} characters is too long; the limit is {self.longest}.")
        return unicode_text(value)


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


class Row(Several):
    """A row of a rules table: exactly `length` numbers."""

    def __init__(self, length: int, each: Whole, about: str) -> None:
        super().__init__(each, about, length)
        self.expected = f"a list of {length} numbers from {each.least} to {each.most}"

    def read(self, value: object) -> Any:
        is_whole_row = isinstance(value, list) and len(value) == self.most
        return super().read(value) if is_whole_row else Kind.read(self, value)


class Table(BaseModel):
    """A TOML table. Unknown keys are refused, so a typo never reads as a default."""

    model_config = ConfigDict(extra="forbid", defer_build=True, protected_namespaces=())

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
        # `model_copy` sets the same four attributes, and takes three times as long about it.
        twin = object.__new__(type(self))
        private = self.__pydantic_private__
        _set(twin, "__dict__", values)
        _set(twin, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        _set(twin, "__pydantic_extra__", None)
        _set(twin, "__pydantic_private__", private and private.copy())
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


def up_to(most: int) -> Any:
    """The default of a list of tables: empty, and with room for so many."""
    # Not `list`, whose signature takes pydantic several milliseconds to read.
    return Field(default_factory=lambda: [], max_length=most)  # noqa: PIE807


def roll_call(about: str) -> Several:
    return Several(Name(), about, 2 * limits.CHARACTERS)


Notes = Annotated[str, Text("Anything you like; bstprep keeps it.")]
