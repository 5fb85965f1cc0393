"""What the grammar needs of the commands."""

from collections.abc import Mapping, Sequence

from bstprep.app.table import Call
from bstprep.commands import long_form, menu
from bstprep.errors import Malformed, complaint


class CommandLine:
    @property
    def names(self) -> Mapping[str, Sequence[str]]:
        return {name: list(menu.under(name)) for name in menu.under()}

    def parse(self, words: Sequence[str]) -> Call:
        if words[0].startswith("-") and words[0] not in (
            "-h",
            "--help",
            "--version",
            "-c",
            "--campaign",
        ):
            raise Malformed(f"{words[0]} does not start a line. Put it after a command.")
        return long_form.parse(words)

    def summary(self, words: Sequence[str]) -> str:
        entry = long_form.entry_named(words)
        return entry.summary if entry else ""

    def flags(self, words: Sequence[str]) -> list[str]:
        entry = long_form.entry_named(words)
        parameters = long_form.typer_command(entry.name).params if entry else []
        return [each.opts[0] for each in parameters if each.param_type_name == "option"]

    def complaint(self, error: Exception) -> str:
        return complaint(error)[0]
