"""The JSON Schema of a file, for editors. It takes every spelling that bstprep does."""

from collections.abc import Iterable
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, NoDefault

from bstprep.model.fields import Choice, Kind, Row, Several, Table, Text, Whole

Schema = dict[str, Any]

_MARKS = {"-": " *[-–—] *", "_": "[ _-]+"}


def _any_of(words: Iterable[str], *patterns: str) -> str:
    """One of the words or patterns, with any spaces round it. A schema has no flag for case."""
    in_any_case = (
        "".join(f"[{c}{c.upper()}]" if c.isalpha() else _MARKS.get(c, c) for c in word)
        for word in dict.fromkeys(words)
    )
    return rf"^\s*({'|'.join([*in_any_case, *patterns])})\s*$"


def _key_pattern(key: str) -> str:
    return _any_of([key, key.replace("humour", "humor").replace("armor", "armour")])


def _numerals(kind: Whole) -> str:
    """A long range is held only to its number of digits."""
    if kind.most >= 99:
        return rf"\+?0*[{kind.least}-9][0-9]{{0,{len(str(kind.most)) - 1}}}"
    below_zero = f"|[-−][1-{-kind.least}]" if kind.least < 0 else ""
    return rf"\+?0*({'|'.join(map(str, range(max(kind.least, 0), kind.most + 1)))}){below_zero}"


def _values(kind: Kind) -> Schema:
    if isinstance(kind, Text):
        return {"type": "string", "maxLength": kind.longest}
    if isinstance(kind, Several):
        several = {"type": "array", "items": _values(kind.each), "maxItems": kind.most}
        if isinstance(kind, Row):
            return several | {"minItems": kind.most}
        return {"anyOf": [several, _values(kind.each)]}
    proper: Schema = {"type": "boolean"}
    spelt = _any_of(kind.spellings)
    if isinstance(kind, Whole):
        proper = {"type": "integer", "minimum": kind.least, "maximum": kind.most}
        spelt = _any_of(kind.spellings, _numerals(kind))
    elif isinstance(kind, Choice):
        proper = {"enum": [*kind.words, *(n for n in range(10) if str(n) in kind.spellings)]}
    return {"anyOf": [proper, {"type": "string", "pattern": spelt}]}


class _ForToml(GenerateJsonSchema):
    """TOML has no null, and titles would only repeat the keys."""

    def nullable_schema(self, schema: Any) -> Schema:
        return self.generate_inner(schema["schema"])

    def get_default_value(self, schema: Any) -> Any:
        return NoDefault if schema.get("default") is None else schema["default"]

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def function_plain_schema(self, schema: Any) -> Schema:
        kind = schema["metadata"]["kind"]
        return _values(kind) | ({"description": kind.about} if kind.about else {})


def _in_any_spelling(table: Schema, place: str) -> None:
    """Let each key be written in any case or spacing. An editor still offers our spelling."""
    del table["title"]
    table["patternProperties"] = {
        _key_pattern(key): {"$ref": f"{place}/properties/{key}"} for key in table["properties"]
    }
    for key in table.pop("required", ()):
        is_missing = {"propertyNames": {"not": {"pattern": _key_pattern(key)}}}
        table.setdefault("allOf", []).append({"anyOf": [{"required": [key]}, {"not": is_missing}]})


def json_schema(model: type[Table]) -> Schema:
    schema = model.model_json_schema(schema_generator=_ForToml)
    _in_any_spelling(schema, "#")
    for name, table in schema["$defs"].items():
        _in_any_spelling(table, f"#/$defs/{name}")
    title = f"bstprep {model.__name__.lower()}"
    return {"$schema": _ForToml.schema_dialect, "title": title, **schema}
