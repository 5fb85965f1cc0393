"""The JSON Schema of a file, for editors."""

from typing import Any

from bstprep.model.fields import Table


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


def json_schema(model: type[Table]) -> dict[str, Any]:
    dialect = "https://json-schema.org/draft/2020-12/schema"
    title = f"bstprep {model.__name__.lower()}"
    return {"$schema": dialect, "title": title, **_for_toml(model.model_json_schema())}
