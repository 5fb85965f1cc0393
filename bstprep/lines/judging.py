"""Deciding whether a line is sure, by trying its readings on a copy, and making offers if not."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import NamedTuple

from bstprep.app.dry_run import Tried, Unforeseeable, try_out, words_of
from bstprep.app.game import Snapshot
from bstprep.app.table import Call, Table
from bstprep.errors import Malformed, NoSuchName, UserError
from bstprep.lines.calls import as_one, calls_of
from bstprep.lines.in_full import Typed, has_doubtful_text, in_full
from bstprep.lines.names import names_in, names_on_paper
from bstprep.lines.readings import WORST, Reading, readings
from bstprep.lines.tagging import KNOWN, Line, mask_of, places
from bstprep.lines.words import Word, split, text_of
from bstprep.model.campaign import Campaign
from bstprep.model.wording import listed, quoted

MOST_OFFERS = 3
_MOST_TRIED = 12
_ANY_LINE = "Type help to see what a line can be."
_A_ROW = "A row is a name and its new values, as in: Ash: stress 5, harm 2 Stabbed, armor"
# How much more doubtful than the best reading an offer may be.
_FURTHEST_BEHIND = 1.0
# With one of these words, a line says that it ends a score or a fight.
_ENDING = ("end", "downtime", "payoff", "flee", "won", "surrender", "how_it_ended")
# An event with one of these keys is worth its place in the story, even if no number changed.
_TOLD = ("roll", "text", "what")


class Offer(NamedTuple):
    """A sure line, what it would do, and its call."""

    line: str
    does: str
    call: Call


class Unsure(Malformed):
    """A line that was not wholly understood. `unused` are its words that no offer accounts for."""

    def __init__(self, cause: str, choices: Sequence[Offer], unused: Sequence[str] = ()) -> None:
        rows = [f"  {offer.line}    {offer.does}" for offer in choices]
        advice = "\n".join(["You may have meant:", *rows])
        super().__init__(cause, hint=advice if rows else "")
        self.choices = choices
        self.unused = unused
        self.offers = [offer.line for offer in choices]


class _Trial(NamedTuple):
    """`tried` is None if the call cannot be tried on a copy. `does` is it in words."""

    call: Call | None
    tried: Tried | None = None
    refusal: UserError | None = None
    does: str = ""

    def is_like(self, other: "_Trial") -> bool:
        assert self.call and other.call
        if not (self.tried and other.tried):
            return self.call.line == other.call.line
        # Two rolls may leave the campaign as it was, and still be different rolls.
        return self.tried.campaign == other.tried.campaign and _told(self) == _told(other)


def _told(trial: _Trial) -> list[object]:
    events = trial.tried.reply.events if trial.tried else []
    return [
        event for event in events if any(key in event for key in _TOLD) or event["type"] == "roll"
    ]


class Judge:
    """One moment of a campaign, if there is one. Each call is tried on it only once."""

    def __init__(
        self,
        table: Table,
        campaign: Campaign | None,
        words: Sequence[Word] = (),
        is_row: bool = False,
    ) -> None:
        self.is_row = is_row
        self.table = table
        self.is_started = campaign is not None
        self.campaign = campaign or Campaign(name="?")
        self._names = tuple((names_on_paper if is_row else names_in)(self.campaign))
        self.typed = Line(table, self.campaign, self._names, words, is_row)
        self._trials: dict[str, _Trial] = {}

    def line(self, typed: str) -> Line:
        return Line(self.table, self.campaign, self._names, split(typed), self.is_row)

    @cached_property
    def _now(self) -> Snapshot:
        """Without the old fights that the line cannot be about, which are slow to copy."""
        campaign = self.campaign
        scores = [*campaign.prepared_scores, *filter(None, [campaign.score])]
        wanted = {name for score in scores for name in score.encounters}
        wanted |= {each.value for each in self.typed.tags.get("a_fight", ())}
        wanted |= (
            {campaign.encounter().name, campaign.encounters[-1].name}
            if campaign.encounters
            else set()
        )
        is_any = self.typed.has_flags or self.is_row
        kept = [each for each in campaign.encounters if each.name in wanted or is_any]
        return Snapshot(campaign.model_copy(update={"encounters": kept}), "")

    def _try(self, call: Call) -> _Trial:
        if call.does != "plays" or not self.is_started:
            return _Trial(call, does=call.said)
        try:
            try:
                return _Trial(call, try_out(self.table, call, self._now))
            except Unforeseeable as why:
                # It is played with any dice, to see what sort of thing it does.
                does = f"{call.said} {why}".strip()
            return _Trial(call, try_out(self.table, call, self._now, Random(0)), does=does)
        except Unforeseeable:
            return _Trial(call, does=does)
        except UserError as refusal:
            return _Trial(call, refusal=refusal)

    def trial(self, reading: Reading) -> _Trial:
        try:
            call = as_one([call for fit in reading.fits for call in calls_of(fit)])
        except UserError as refusal:
            return _Trial(None, refusal=refusal)
        self.refusal(call)
        return self._trials[call.line]

    def _doubt_of_result(self, line: Line, reading: Reading, trial: _Trial) -> float:
        """A line is not sure if it changes nothing, or ends something without saying so."""
        if not trial.tried or self.is_row:
            return 0
        before = self._now.campaign
        after = trial.tried.campaign
        if trial.tried.reply.events and not _told(trial) and after == before:
            return WORST
        ends_score = (
            (before.score or before.score_clocks) and after.downtime and not before.downtime
        )
        ends_fight = before.fight and not after.fight and before.encounter().open_clocks
        texts = mask_of(m for fit in reading.fits for item, m in fit.picks if item.is_text)
        # "Edn" says so, and "shop" does not, however like "stop" it is.
        words = [
            each for tag in _ENDING for each in line.tags.get(tag, ()) if not each.used & texts
        ]
        says_so = any(not m.doubt or set(line.key(m.start)) <= set(m.said) for m in words)
        return WORST / 2 if (ends_score or ends_fight) and not says_so else 0

    def _ranked(self, line: Line, found: Sequence[Reading]) -> list[tuple[float, Reading, _Trial]]:
        """Those that the rules allow, each with a result of its own."""
        ranked: list[tuple[float, Reading, _Trial]] = []
        for reading in found[:_MOST_TRIED]:
            best = min((doubt for doubt, _, _ in ranked), default=WORST)
            is_full = sum(doubt <= reading.doubt for doubt, _, _ in ranked) >= MOST_OFFERS
            if is_full or reading.doubt > min(best + _FURTHEST_BEHIND, WORST):
                break
            trial = self.trial(reading)
            if not trial.refusal and not any(trial.is_like(other) for _, _, other in ranked):
                doubt = reading.doubt + self._doubt_of_result(line, reading, trial)
                ranked += [(doubt, reading, trial)] if doubt < WORST else []
        return sorted(ranked, key=lambda each: each[0])

    def sure(self, line: Line) -> Call | None:
        """A reading that only looks gives way to one that changes something."""
        found = readings(line, worst=0)
        if line.is_question and found and found[0].only_looks:
            return self.trial(found[0]).call
        plain = [reading for reading in found if not reading.doubt]
        changing = [reading for reading in plain if not reading.only_looks]
        if not changing:
            return self.trial(plain[0]).call if plain else None
        if self.is_row and not changing[1:]:
            return as_one([call for fit in changing[0].fits for call in calls_of(fit)])
        ranked = self._ranked(line, changing)
        if len(sure := [trial for doubt, _, trial in ranked if not doubt]) == 1:
            return sure[0].call
        # What a command would ask at a terminal, it refuses on a copy.
        first = self.trial(changing[0])
        return first.call if not ranked and isinstance(first.refusal, Malformed) else None

    def _lines_for(self, reading: Reading, call: Call) -> Iterator[str]:
        """From the shortest. A frame that is always in doubt is said by way of the long form."""
        yield reading.said(in_full=False)
        yield reading.said(in_full=True)
        yield from (each.said(in_full=False) for each in readings(self.line(call.line), 0)[:1])
        yield call.line

    def refusal(self, call: Call) -> UserError | None:
        if call.line not in self._trials:
            self._trials[call.line] = self._try(call)
        return self._trials[call.line].refusal

    def _means(self, said: str) -> Call | None:
        typed = Typed(split(said))
        with suppress(Malformed):
            call = None if self.is_row else in_full(typed)
            is_whole = call and not has_doubtful_text(self.table, typed, call)
            if call and is_whole and not isinstance(self.refusal(call), Malformed | NoSuchName):
                return call
        return self.sure(self.line(said))

    def _offer(self, reading: Reading, trial: _Trial) -> Offer | None:
        """With the shortest line that is itself sure, and does the same."""
        assert trial.call
        for said in self._lines_for(reading, trial.call):
            call = self._means(said)
            again = self._trials.get(call.line) if call else None
            if call and again and not again.refusal and again.is_like(trial):
                does = again.does or (words_of(again.tried.reply, 1) if again.tried else "")
                return Offer(said, does, call)
        return None

    def unsure(self, line: Line, found: Sequence[Reading]) -> Unsure:
        ranked = self._ranked(line, found)
        near = [each for each in ranked if each[0] <= ranked[0][0] + _FURTHEST_BEHIND]
        # To show something is no answer to a line whose other words were all passed over.
        near = [each for each in near if not each[1].only_looks or each[0] < 2.4 * KNOWN]
        offered = [
            (each[1], offer) for each in near[:MOST_OFFERS] if (offer := self._offer(*each[1:]))
        ]
        offers = list({offer.line: offer for _, offer in offered}.values())
        words = _words_at(line, offered[0][0].unused if offered else line.unknown)
        refusal = self.trial(found[0]).refusal if found else None
        if (
            refusal
            and found[0].doubt <= KNOWN
            and not (offered and offered[0][0].doubt <= found[0].doubt)
        ):
            error = Unsure(str(refusal), offers if found[0].doubt else offers[:1], words)
            error.exit_code = 2 if found[0].doubt else refusal.exit_code
            return error
        typed = quoted(" ".join(word.text for word in line.words))
        has_rivals = offered[1:] and offered[1][0].doubt == offered[0][0].doubt
        why = f"{typed} {'could mean more than one thing' if has_rivals else 'is not clear'}"
        best = found[0] if found and not found[0].doubt else None
        if best and self._doubt_of_result(line, best, self.trial(best)) == WORST:
            return Unsure(f"{typed} would change nothing.", offers, words)
        if words:
            are = "are" if words[1:] else "is"
            why = f"{listed(map(quoted, words), most=4)} {are} not understood"
        error = Unsure(f"{why}, so nothing was done.", offers, words)
        error.hint = error.hint or (_A_ROW if self.is_row else _ANY_LINE)
        return error


def _words_at(line: Line, mask: int) -> list[str]:
    """Each run of those tokens, as it was typed."""
    starts = [place for place in places(mask) if not (place and mask >> (place - 1) & 1)]
    ends = [place + 1 for place in places(mask) if not mask >> (place + 1) & 1]
    return [text_of(line.tokens[start:end]) for start, end in zip(starts, ends, strict=True)]
