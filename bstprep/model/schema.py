"""The JSON Schema of a file, for editors."""

from typing import Any

from bstprep.model.fields import Table
from bstprep.model.patterns import key_pattern


def _for_toml(node: Any) -> Any:
    """Without null, which TOML lacks, and without pydantic's titles, which only repeat keys."""
    if isinstance(node, list):
        return [_for_toml(each) for each in node if each != {"type": "null"}]
    if not isinstance(node, dict):
        return node
    return {
        key: _for_toml(value)
        for key, value in node.items()
        if value is not None and not (key == "title" and isinstance(value, str))
    }


def _in_any_spelling(table: dict[str, Any], place: str) -> None:
    """Let each key be written in any case or spacing. An editor still offers our spelling."""
    table["patternProperties"] = {
        key_pattern(key): {"$ref": f"{place}/properties/{key}"} for key in table["properties"]
    }
    if required := table.pop("required", None):
        table["allOf"] = [
            {
                "anyOf": [
                    {"required": [key]},
                    {"not": {"propertyNames": {"not": {"pattern": key_pattern(key)}}}},
                ]
            }
            for key in required
        ]


def json_schema(model: type[Table]) -> dict[str, Any]:
    schema = _for_toml(model.model_json_schema())
    _in_any_spelling(schema, "#")
    for name, table in schema.get("$defs", {}).items():
        _in_any_spelling(table, f"#/$defs/{name}")
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, "title": f"bstprep {model.__name__.lower()}", **schema}
