"""New TOML text, laid out as a GM would write it."""

from collections.abc import Iterator

import tomli_w

from bstprep.model.campaign import Campaign
from bstprep.model.consistency import KeyPath
from bstprep.model.fields import Role, Table


def written_keys(table: Table) -> Iterator[str]:
    for key, value in table.__dict__.items():
        if value is not None and (key in table.always_written or value != table.default_of(key)):
            yield key


def gets_header(path: KeyPath) -> bool:
    """Whether a table or a list of tables is written under headers and not inline."""
    holder = Campaign.table_at(path[:-1])
    return len(path) == 1 or path[-1] in holder.keys_with(Role.HEADED)


def inline(value: object) -> str:
    if isinstance(value, Table):
        pairs = ", ".join(f"{key} = {inline(getattr(value, key))}" for key in written_keys(value))
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return tomli_w.dumps({"x": value}).removeprefix("x = ").removesuffix("\n")


def written(holder: Table, key: str) -> str:
    """A key's value, for a line of its own."""
    value = getattr(holder, key)
    if value and key in holder.keys_with(Role.ONE_TO_A_LINE):
        return "[\n" + "".join(f"  {inline(each)},\n" for each in value) + "]"
    return inline(value)


def header(path: KeyPath) -> str:
    name = ".".join(part for part in path if isinstance(part, str))
    return f"[[{name}]]\n" if isinstance(path[-1], int) else f"[{name}]\n"


def block(path: KeyPath, table: Table) -> str:
    """A table under its header, after a blank line, followed by the tables it holds."""
    lines = ["\n" + header(path)] if path else []
    below = []
    for key in written_keys(table):
        value = getattr(table, key)
        inner = (*path, key)
        if not (table.table_in(key) and gets_header(inner)):
            lines.append(f"{key} = {written(table, key)}\n")
        elif isinstance(value, list):
            below += [block((*inner, number), entry) for number, entry in enumerate(value)]
        else:
            below.append(block(inner, value))
    return "".join(lines + below)
