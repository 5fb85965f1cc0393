"""Editing a campaign's text so that only what changed is touched. No comment is ever deleted."""

import re
from collections.abc import Mapping
from typing import Any

from bstprep.model.action_names import ActionNames
from bstprep.model.campaign import Campaign
from bstprep.model.consistency import KeyPath
from bstprep.model.fields import Table
from bstprep.model.spelling import fold_key
from bstprep.model.words import ACTIONS
from bstprep.store.history.changes import pair_up
from bstprep.store.toml.edits import Edit, apply_edits, edits_between
from bstprep.store.toml.spans import Outline, Section, Value, comments_in
from bstprep.store.toml.writing import block, gets_header, header, inline, written

# Comment lines straight after a table's last key are its own, unless a header follows at once.
_TRAILING = re.compile(r"(?:[ \t]*#[^\n]*\n)++(?![ \t]*\[)")
# Deeper than any header, so a new key is inserted before a new header at the same place.
_KEY_LINE = 99


def patch(
    text: str, old: Campaign, new: Campaign, untouched: Mapping[int, int] | None = None
) -> list[Edit]:
    """`untouched` gives the spans of entries that stay the same, which then need no scanning."""
    if old == new:
        return []
    patcher = _Patcher(text if text.endswith("\n") else text + "\n", untouched)
    patcher.follow_action_names(old.action_names, new.action_names)
    patcher.table((), old, new)
    edits = patcher.finish()
    return edits if text.endswith("\n") else edits_between(text, apply_edits(patcher.text, edits))


def rewrite(text: str, new: Table) -> list[Edit]:
    """The last resort, for a layout that cannot be patched: the comments move to the top."""
    return [Edit(0, text, "".join(f"{each}\n" for each in comments_in(text)) + block((), new))]


class _Patcher:
    def __init__(self, text: str, untouched: Mapping[int, int] | None) -> None:
        self.text = text
        self.outline = Outline(text, untouched)
        self.opened: set[KeyPath] = set()
        self.edits: list[tuple[int, int, int, str]] = []
        self.added: dict[KeyPath, list[str]] = {}
        self.dropped: set[KeyPath] = set()

    def follow_action_names(self, old: ActionNames, new: ActionNames) -> None:
        """Find dots written under the table's own names, and respell a name that is given up."""
        ours = {fold_key(name): action for action, name in old.renamed.items()}
        values = self.outline.values
        for path in [path for path in values if path[-2:-1] == ("actions",)]:
            if path[-1] not in ACTIONS and (action := ours.get(str(path[-1]))):
                value = values.pop(path)
                value.path = (*path[:-1], action)
                values[value.path] = value
                if new.renamed.get(action) != old.renamed[action]:
                    key = ".".join(map(str, value.path[len(self._owner(path).path) :]))
                    self._replace(value.lead, value.start, f"{key} = ")

    def finish(self) -> list[Edit]:
        values = self.outline.values
        for path in {*self.added, *(self._owner(path).path for path in self.dropped)}:
            if (table := values.get(path)) and table.members is not None:
                kept = [member for member in table.members if member.path not in self.dropped]
                self._splice(table, [*kept, *self.added.get(path, [])])
                continue
            section = self.outline.sections[path]
            for member in section.members:
                if member.path in self.dropped:
                    self._delete(member.lead, self.outline.after_line(member.end))
            lines = "".join(f"{pair}\n" for pair in self.added.get(path, []))
            self._insert(section.end, lines, _KEY_LINE)
        # Where two additions meet, the deeper one must come first to stay in its own table.
        self.edits.sort(key=lambda edit: (edit[0], edit[1], -edit[2]))
        return [Edit(start, self.text[start:end], new) for start, end, _, new in self.edits]

    def _insert(self, at: int, text: str, depth: int) -> None:
        if text:
            self.edits.append((at, at, depth, text))

    def _replace(self, start: int, end: int, text: str) -> None:
        self.edits.append((start, end, 0, text))

    def _delete(self, start: int, end: int, with_blank_line: bool = False) -> None:
        start = self.text.rfind("\n", 0, start) + 1
        comments = "".join(f"{each}\n" for each in comments_in(self.text[start:end]))
        if with_blank_line and not comments and self.text.endswith("\n\n", 0, start):
            start -= 1
        self._replace(start, end, comments)

    def _sections_in(self, path: KeyPath) -> list[Section]:
        return [each for each in self.outline.sections.values() if each.path[: len(path)] == path]

    def _owner(self, path: KeyPath) -> Section | Value:
        """The innermost header or inline table above a path."""
        sections = self.outline.sections
        values = self.outline.values
        above = (path[:length] for length in range(len(path) - 1, -1, -1))
        return next(found for p in above if (found := sections.get(p) or values.get(p)))

    def _dotted(self, path: KeyPath) -> list[Value]:
        """The keys that spell out this table, as in `actions.prowl = 2`."""
        members = self._owner(path).members or []
        return [member for member in members if member.path[: len(path)] == path]

    def _after(self, section: Section) -> int:
        trailing = _TRAILING.match(self.text, section.end)
        return trailing.end() if trailing else section.end

    def _before(self, section: Section) -> int:
        sections = list(self.outline.sections.values())
        return self._after(sections[sections.index(section) - 1])

    def _place_for_header(self, path: KeyPath, holder: Table) -> int:
        """Where the first header for a key goes: after whatever precedes it in a fresh file."""
        *outer, key = path
        keys = list(holder.__dict__)
        for earlier in reversed(keys[: keys.index(str(key))]):
            if sections := self._sections_in((*outer, earlier)):
                return self._after(sections[-1])
        return self._after(self.outline.sections[tuple(outer)])

    def _remove(self, path: KeyPath) -> None:
        self.dropped.update(member.path for member in self._dotted(path))
        for section in self._sections_in(path):
            self._delete(section.start, section.end, with_blank_line=True)

    def _add(self, path: KeyPath, holder: Table, value: Any) -> None:
        outer = path[:-1]
        owner = self._owner(path)
        headed = holder.table_in(str(path[-1])) and gets_header(path)
        if headed and outer in self.outline.sections:
            entries = enumerate(value) if isinstance(value, list) else [(None, value)]
            text = "".join(block(path if n is None else (*path, n), e) for n, e in entries)
            self._insert(self._place_for_header(path, holder), text, len(path))
        elif owner.path == outer or self._dotted(outer):
            key = ".".join(map(str, path[len(owner.path) :]))
            text = written(holder, str(path[-1])) if isinstance(owner, Section) else inline(value)
            self.added.setdefault(owner.path, []).append(f"{key} = {text}")
        else:
            self._insert(self._add_header(outer), f"{path[-1]} = {inline(value)}\n", len(outer))

    def _add_header(self, path: KeyPath) -> int:
        """Write `[a]` where the file has only `[a.b]`, and return its place."""
        at = self._before(self._sections_in(path)[0])
        if path not in self.opened:
            self.opened.add(path)
            self._insert(at, f"\n{header(path)}", len(path))
        return at

    def table(self, path: KeyPath, old: Table, new: Table) -> None:
        for key, after in new.__dict__.items():
            if (before := getattr(old, key)) != after:
                self._key((*path, key), new, before, after)

    def _key(self, path: KeyPath, holder: Table, before: Any, after: Any) -> None:
        key = str(path[-1])
        value = self.outline.values.get(path)
        tables = holder.table_in(key)
        # The rules table holds only what differs from the defaults.
        usual = path[0] == "rules" and len(path) > 1 and after == holder.default_of(key)
        if after is None or usual:
            self._remove(path)
        elif not value and not (tables and (self._dotted(path) or self._sections_in(path))):
            self._add(path, holder, after)
        elif isinstance(after, Table):
            self.table(path, before, after)
        elif not value:
            self._blocks(path, before, after)
        elif value.members is None:
            self._replace(value.start, value.end, inline(after))
        elif tables and not before and gets_header(path):
            self._remove(path)
            self._add(path, holder, after)
        else:
            self._array(value, before, after)

    def _blocks(self, path: KeyPath, old: list[Table], new: list[Table]) -> None:
        last: int | None = None
        for was, now in pair_up(old, new):
            if was is not None and now is not None:
                if old[was] != new[now]:
                    self.table((*path, was), old[was], new[now])
            elif was is not None:
                self._remove((*path, was))
            elif now is not None:
                if last is None:
                    at = self._before(self.outline.sections[(*path, 0)])
                else:
                    at = self._after(self._sections_in((*path, last))[-1])
                self._insert(at, block((*path, now), new[now]), len(path))
            last = last if was is None else was
        outer = path[:-1]
        if not new and self._owner(path).path != outer and not self._dotted(outer):
            # The table that held them must not vanish with their headers.
            self._add_header(outer)

    def _array(self, array: Value, old: list[Any], new: list[Any]) -> None:
        items = array.members or []
        members: list[Value | str] = []
        for was, now in pair_up(old if len(items) == len(old) else [], new):
            if now is None:
                continue
            if was is not None and isinstance(new[now], Table):
                self.table(items[was].path, old[was], new[now])
            elif was is not None and old[was] != new[now]:
                self._replace(items[was].start, items[was].end, inline(new[now]))
            members.append(inline(new[now]) if was is None else items[was])
        self._splice(array, members)

    def _splice(self, holder: Value, members: list[Value | str]) -> None:
        """Make an array or inline table hold these members, kept ones and new text, in order."""
        text = self.text
        items = holder.members or []
        edges = [holder.start + 1, *(at for item in items for at in (item.lead, item.end))]
        edges.append(holder.end - 1)
        tall = any("\n" in text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
        is_table = text[holder.start] == "{"
        pad = " " if is_table and members else ""
        line = text[text.rfind("\n", 0, items[-1].lead) + 1 :] if items else "  "
        indent = line[: len(line) - len(line.lstrip(" \t"))]
        start = holder.start + 1
        fresh = list[str]()
        opening = True
        for member in [*members, None]:
            if isinstance(member, str):
                fresh.append(member)
                continue
            end = member.lead if member else holder.end - 1
            if fresh or any(start <= item.lead < end for item in items):
                comments = comments_in(text[start:end])
                if tall or (comments and not is_table):
                    gap = self._tall_gap(text[start:end], fresh, indent)
                    gap = ("" if opening else ",") + gap + (indent if member else "")
                else:
                    # TOML 1.0 has no room for a comment between an inline table's keys.
                    self._put_above(holder, comments)
                    gap = ", ".join([*([] if opening else [""]), *fresh, *([""] if member else [])])
                    gap = (pad if opening else "") + gap + ("" if member else pad)
                self._replace(start, end, gap)
            start = member.end if member else end
            fresh = []
            opening = False

    def _put_above(self, value: Value, comments: list[str]) -> None:
        while isinstance(owner := self._owner(value.path), Value):
            value = owner
        at = self.text.rfind("\n", 0, value.lead) + 1
        self._insert(at, "".join(f"{each}\n" for each in comments), _KEY_LINE)

    @staticmethod
    def _tall_gap(was: str, fresh: list[str], indent: str) -> str:
        """New members on lines of their own, among the comments that were in the gap."""
        comments = comments_in(was)
        beside = f" {comments.pop(0)}" if re.match(r"[ \t,]*#", was) else ""
        lines = [*(f"{member}," for member in fresh), *comments]
        return f"{beside}\n" + "".join(f"{indent}{line}\n" for line in lines)
