"""What a line means, wherever it is typed: a command in full, or else its one sure reading."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from bstprep.app.asking import Question, TryAgain
from bstprep.app.table import Call, Table
from bstprep.commands import long_form, menu
from bstprep.errors import Malformed, NoSuchName, UserError
from bstprep.lines.in_full import HELP, Typed, has_doubtful_text, in_full, typed_as
from bstprep.lines.words import split
from bstprep.model.matching import nearest

if TYPE_CHECKING:
    from bstprep.lines.judging import Judge, Offer, Unsure
    from bstprep.lines.tagging import Line

T = TypeVar("T")


def _stranger(line: "Line", typed: Typed) -> UserError | None:
    """In `roll Zed 2d`, what is wrong is that there is no Zed."""
    entry = long_form.entry_named(typed.texts)
    place = len(entry.name.split()) if entry else 0
    if entry and line.unknown >> place & 1 and not line.mask("named_who"):
        try:
            if next(iter(entry.load().parameters), "") == "who":
                line.campaign.who(line.tokens[place].text)
        except NoSuchName as error:
            return error
    return None


def _why_not(judge: "Judge", typed: Typed, failure: UserError | None, only: str) -> UserError:
    """Typer's cause stands for what was meant as a command, and the reader's for a sentence."""
    from bstprep.lines.judging import Unsure
    from bstprep.lines.readings import readings

    found = readings(judge.typed)
    unsure = judge.unsure(judge.typed, found)
    doubt = found[0].doubt if found else 1
    failure = _stranger(judge.typed, typed) or failure
    if not failure or not (doubt or only):
        return unsure
    is_spelt_out = typed.has_flags or "=" in "".join(typed.texts)
    is_a_command = isinstance(failure, NoSuchName) or (
        is_spelt_out and not isinstance(failure, long_form.LeftOver)
    )
    if unsure.choices and typed.words[1:] and not (only or is_a_command):
        return unsure
    is_far = is_a_command and doubt >= 1
    choices = [each for each in unsure.choices if not is_far or each.call.name == typed.texts[0]]
    if not choices:
        return failure
    near = Unsure(str(failure), choices)
    # With no strange word in it, the line was more likely misread than about a stranger.
    near.exit_code = failure.exit_code if judge.typed.unknown else near.exit_code
    return near


def _by_its_words(table: Table, typed: Typed, failure: UserError | None, only: str = "") -> Call:
    """`failure` is what came of it as a command in full, and stands unless the reader knows
    better. A line that Typer read as one command is sure `only` as that one."""
    from bstprep.lines.judging import Judge

    try:
        judge = Judge(table, table.game.peek(), typed.words)
    except UserError as broken:
        raise failure or broken from None
    call = judge.sure(judge.typed)
    if call and only in ("", call.name) and not (only and failure and judge.refusal(call)):
        return call
    if not (judge.is_started or failure):
        # One of these says what is wrong: the command is misspelt, or there is no campaign.
        long_form.parse(typed.texts) if nearest(typed.texts[0], menu.under()) else table.load()
    raise _why_not(judge, typed, failure, only)


def read(table: Table, typed: Typed, run: Callable[[Call], T]) -> T:
    """Run the line's one meaning, for real or on a copy. If it has none, `Unsure` is raised."""
    texts = typed.texts
    if len(texts) == 1 and texts[0] in [str(n + 1) for n in range(len(table.unsaved.choices))]:
        return run(table.unsaved.choices[int(texts[0]) - 1])
    call = None
    failure = None
    saves = table.saves
    try:
        call = in_full(typed)
        if call and not has_doubtful_text(table, typed, call):
            return run(call)
    except (Malformed, NoSuchName) as error:
        has_only_flags = call and "".join(texts[len(call.name.split()) :]).startswith("--")
        if table.saves != saves or set(texts) & set(HELP) or has_only_flags:
            raise
        failure = error
    # An unknown name is the sign of a line that only happens to begin like a command.
    is_explicit = call and " " in call.name and "=" in "".join(texts)
    is_that_command = (
        call and call.name != "new" and (is_explicit or not isinstance(failure, NoSuchName))
    )
    return run(_by_its_words(table, typed, failure, call.name if call and is_that_command else ""))


def _picked(offers: "Sequence[Offer]", answer: str) -> "Offer":
    if answer not in ["", *(str(n + 1) for n in range(len(offers)))]:
        raise TryAgain(f"Press Enter, a number up to {len(offers)}, or Esc.")
    return offers[int(answer or 1) - 1]


def offer_rows(unsure: "Unsure") -> list[str]:
    return [f"{n} {offer.line}: {offer.does}" for n, offer in enumerate(unsure.choices, 1)]


def _taken(table: Table, error: UserError) -> Call:
    """The offer that whoever is at the keyboard takes. With none, the error stands."""
    if not (error.offers and table.console.can_ask):
        raise error
    from bstprep.lines.judging import Unsure

    if not isinstance(error, Unsure):
        raise error
    keys = "Enter takes the first" + (", a digit another" if error.choices[1:] else "")
    prompt = "\n".join([error.cause, *offer_rows(error), f"{keys}, and Esc none"])
    return table.ask(Question(prompt, partial(_picked, error.choices), is_one_key=True)).call


def _row(table: Table, line: str) -> Call:
    from bstprep.lines.judging import Judge
    from bstprep.lines.readings import readings

    judge = Judge(table, table.game.peek(), split(line), is_row=True)
    if call := judge.sure(judge.typed):
        return call
    judge.typed.tag_typos()
    return _taken(table, judge.unsure(judge.typed, readings(judge.typed)))


def enter(table: Table, typed: Typed, run: Callable[[Call], T]) -> T:
    """The same, but whoever is at the keyboard may take an offer."""
    table.read = lambda line: _by_its_words(table, typed_as(split(line)), None)
    table.read_row = partial(_row, table)
    try:
        return read(table, typed, run)
    except UserError as error:
        unsure = error
    return run(_taken(table, unsure))
