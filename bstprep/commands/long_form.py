"""A command in full, with its words, arguments and flags, as Typer reads and explains it."""

import inspect
import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cache
from typing import Annotated, Any, get_args

import typer
from typer.core import TyperCommand, TyperGroup

from bstprep import __version__
from bstprep.app.reply import Reply
from bstprep.app.table import Call, Table
from bstprep.commands import menu
from bstprep.commands.arguments import tidied
from bstprep.commands.declaring import flag, flags_of, switch
from bstprep.errors import Malformed
from bstprep.model.matching import candidates, nearest
from bstprep.model.wording import listed, quoted
from bstprep.views.terminal import Para

_ABOUT = "Prepare, run and print a Blades in the Dark night."
_EXAMPLE = "bstprep encounter --tier 2 --boss --pdf fight.pdf"
_THE_REST = (
    "You can also just say what happened, as in `bstprep vex stress 2` or `bstprep heat +2`. "
    "To see the rest of the commands: bstprep help all"
)
_SETTINGS = {"help_option_names": ["-h", "--help"]}
_CAMPAIGN = Annotated[str | None, flag("NAME|PATH", "The campaign to use.", "--campaign", "-c")]
_JSON = Annotated[bool, switch("Print JSON for a script.", "--json")]


class LeftOver(Malformed):
    """The command has all its arguments, and there are more words."""


class _Answered(Exception):
    """The command line asked for its help or the version, and this is the text."""


def _answer_with_help(ctx: Any, _: object, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        raise _Answered(ctx.get_help())


def _raising(help_option: Any) -> Any:
    """Typer would print the help, which `play` and scripts want handed to them."""
    help_option.callback = _answer_with_help
    return help_option


class _Command(TyperCommand):
    def get_help_option(self, ctx: Any) -> Any:
        return _raising(super().get_help_option(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            args = tidied(args, self.get_params(ctx))
        return super().parse_args(ctx, args)

    # Typer's own help shows Python types and inequalities, which mean nothing to a GM.
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = [each for each in self.params if each.param_type_name == "argument"]
        return ["[OPTIONS]", *(str(each.metavar) for each in arguments)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"argument": [], "option": []}
        for each in self.get_params(ctx):
            if record := each.get_help_record(ctx):
                name = str(each.metavar) if each.param_type_name == "argument" else record[0]
                about = re.sub(r"(-?\d+)<=x<=(\d+)", r"\1 to \2", record[1])
                about = re.sub(r"x>=(-?\d+)", r"\1 or more", about)
                sections[each.param_type_name].append((name, about))
        for kind, rows in sections.items():
            if rows:
                with formatter.section(f"{kind.title()}s"):
                    formatter.write_dl(rows)


def _epilog(examples: Sequence[str]) -> str:
    return "\b\nExample:\n" + "\n".join(f"  {example}" for example in examples)


def _for_typer(parameter: inspect.Parameter) -> inspect.Parameter:
    """A switch has its name spelt out, or Typer would give it a --no- twin."""
    kind, info = get_args(parameter.annotation)
    if kind is bool:
        info = copy(info)
        info.default = flags_of(parameter)[0]
        parameter = parameter.replace(annotation=Annotated[bool, info])
    return parameter.replace(kind=parameter.KEYWORD_ONLY)


@cache
def typer_command(name: str) -> Any:
    """Typer's own form of a declaration, with -c and --json added. Invoking it makes the call."""
    declared = menu.entries()[name].load()

    def make_call(campaign: str | None, as_json: bool, **given: Any) -> Call:
        """The line's reader has taken out -c and --json, which are here for the help to list."""
        return declared.call_with(given)

    named = inspect.Parameter.KEYWORD_ONLY
    own = [_for_typer(each) for each in declared.parameters.values()]
    own.append(inspect.Parameter("campaign", named, default=None, annotation=_CAMPAIGN))
    own.append(inspect.Parameter("as_json", named, default=False, annotation=_JSON))
    make_call.__signature__ = inspect.Signature(own)  # type: ignore[attr-defined]
    make_call.__annotations__ = {parameter.name: parameter.annotation for parameter in own}

    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(
        name.split()[-1],
        cls=_Command,
        context_settings=_SETTINGS,
        help=declared.about,
        epilog=_epilog(declared.examples),
    )(make_call)
    return typer.main.get_command(app)


def list_commands(formatter: Any, sections: Mapping[str, Iterable[str]]) -> None:
    known = menu.under()
    width = max(map(len, known))
    for title, names in sections.items():
        with formatter.section(title):
            formatter.write_dl([(name.ljust(width), known[name].summary) for name in names])


class _Group(TyperGroup):
    word = ""

    def get_help_option(self, ctx: Any) -> Any:
        return _raising(super().get_help_option(ctx))

    def list_commands(self, ctx: Any) -> list[str]:
        return list(menu.under(self.word))

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        if self.word:
            super().format_commands(ctx, formatter)
            return
        list_commands(formatter, menu.FIRST_TO_LEARN)
        formatter.write_paragraph()
        formatter.write_text(_THE_REST)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        entry = menu.under(self.word).get(cmd_name)
        if not isinstance(entry, menu.Group):
            return entry and typer_command(entry.name)
        group = _Group(
            name=cmd_name,
            help=entry.summary,
            epilog=_epilog([f"bstprep {entry.example}"]),
            rich_markup_mode=None,
            no_args_is_help=True,
        )
        group.word = cmd_name
        return group

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        names = self.list_commands(ctx)
        typed = _spelt(args[0])
        # No prefixes here: a script's `bstprep re` must not change meaning in a later release.
        if typed not in names and not ctx.resilient_parsing:
            begun = [names[place] for place in candidates(typed, names)]
            close = listed(begun, "or") or nearest(typed, names)
            advice = f"Did you mean {close}?" if close else f"See: {ctx.command_path} --help"
            raise Malformed(f"There is no command called {quoted(args[0])}.", hint=advice)
        return super().resolve_command(ctx, [typed, *args[1:]])


def _version(wanted: bool) -> None:
    if wanted:
        raise _Answered(f"bstprep {__version__}")


@cache
def root() -> Any:
    app = typer.Typer(rich_markup_mode=None, context_settings=_SETTINGS)

    @app.callback(cls=_Group, help=_ABOUT, epilog=_epilog([_EXAMPLE]))
    def top(
        version: Annotated[
            bool,
            typer.Option("--version", callback=_version, is_eager=True, help="Show the version."),
        ] = False,
    ) -> None:
        pass

    command: Any = typer.main.get_command(app)
    for option in command.params:
        if option.name == "install_completion":
            option.help += " In PowerShell this also sets your execution policy to Unrestricted."
    return command


def _spelt(word: str) -> str:
    return word.lower().replace("armour", "armor")


def entry_named(words: Sequence[str]) -> menu.Entry | None:
    """The command whose words these begin with."""
    starts = (" ".join(map(_spelt, words[:length])) for length in (2, 1))
    found = (menu.entries().get(start) for start in starts)
    return next((entry for entry in found if entry and entry.has_long_form), None)


def say(table: Table, text: str) -> Reply:
    return Reply(data=lambda: {"text": text}, blocks=lambda: map(Para, text.splitlines()))


def parse(words: Sequence[str]) -> Call:
    """It runs nothing. Words that ask for help make a call that shows it."""
    try:
        if entry := entry_named(words):
            command = typer_command(entry.name)
            rest = list(words[len(entry.name.split()) :])
            context = command.make_context(f"bstprep {entry.name}", rest, allow_extra_args=True)
            if context.args:
                words = listed(map(quoted, context.args), most=4)
                raise LeftOver(
                    f"{entry.name} has no use for {words}.\nSee: {context.command_path} --help"
                )
            call: Call = command.invoke(context)
            return call
        found = root().main(list(words), prog_name="bstprep", standalone_mode=False)
    except _Answered as answer:
        return Call("help", say, {"text": str(answer)}, "looks")
    except typer.TyperException as error:
        message = error.format_message()
        ctx = getattr(error, "ctx", None)
        hint = f"\nSee: {ctx.command_path} --help" if ctx and "Usage:" not in message else ""
        raise Malformed(message + hint) from None
    return found if isinstance(found, Call) else Call("help", say, {"text": ""}, "looks")
