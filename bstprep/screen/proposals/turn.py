"""One player's proposal, from the first choice on the phone until the GM answers it."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

from bstprep.app.recording import Move
from bstprep.errors import Refused, UserError
from bstprep.model.campaign import Campaign
from bstprep.model.wording import counted
from bstprep.rules.dice import Dice, read_faces
from bstprep.screen.proposals.form import Field, Form, NotOnOffer, Option, Picks
from bstprep.screen.proposals.occasions import Occasion, forms_for, has_acted
from bstprep.screen.proposals.trial import Trial, stated_pool, try_out

# The next roll starts with these as the last one had them, and on the same clock.
_REMEMBERED = ("action", "pool")
_NOTE_LASTS = 4
_USUAL_TERMS = {"position": "risky", "effect": "standard"}


class Reading(NamedTuple):
    """The picks as they stand against the campaign now. With a `refusal` there is no `trial`."""

    form: Form
    fields: list[Field]
    picks: dict[str, str]
    trial: Trial | None
    refusal: str


def _reading(forms: Sequence[Form], picks: Picks, terms: Picks, strictly: bool) -> Reading:
    """A pick that is no longer on offer is refused when read `strictly`, and else replaced."""
    kinds = Field("kind", "What you do", [Option(form.key, form.title) for form in forms])
    kind = kinds.read(picks, strictly)
    form = next(form for form in forms if form.key == kind)
    fields = [*([kinds] if len(forms) > 1 else []), *form.fields(picks)]
    whole = {"kind": kind} | {field.key: field.read(picks, strictly) for field in fields}
    try:
        return Reading(form, fields, whole, try_out(form, {**whole, **terms}), "")
    except UserError as error:
        return Reading(form, fields, whole, None, error.cause)


class Turn:
    """`token` changes whenever the form starts over, so that a late or repeated request fails.

    `thrown` holds enough dice for any pool, once the server has rolled. They are kept until the
    turn is played or its occasion has passed, and the player sees only the `faces` in use.
    """

    def __init__(self, who: str, occasion: Occasion) -> None:
        self.who = who
        self.occasion = occasion
        self.picks: dict[str, str] = {}
        self._last_read: tuple[Campaign, Picks, Reading | None] | None = None
        self.start_over("")

    def start_over(self, note: str) -> None:
        on = self.picks.get("on", "")
        self.picks = {key: self.picks[key] for key in _REMEMBERED if key in self.picks}
        if on.startswith("@"):
            self.picks["on"] = on
        self.terms = dict(_USUAL_TERMS)
        self.faces: tuple[int, ...] = ()
        self.thrown: tuple[int, ...] = ()
        self.is_begun = False
        self.hand_back(note)

    def hand_back(self, note: str) -> None:
        self.token = os.urandom(6).hex()
        # Its place in the GM's queue, and how it read when it was last judged.
        self.number = 0
        self.sent: Reading | None = None
        self.note = note
        self._note_age = 0

    def forget_clock(self) -> None:
        self.picks.pop("on", None)

    def age_note(self, has_undo: bool) -> None:
        """The note on a finished turn goes after a few commands, or at once after an undo."""
        self._note_age += 1
        if not self.is_begun and (has_undo or self._note_age > _NOTE_LASTS):
            self.note = ""

    def _read(self, campaign: Campaign, strictly: bool) -> Reading | None:
        forms = forms_for(self.occasion, campaign, self.who)
        return _reading(forms, self.picks, self.terms, strictly) if forms else None

    def _as_drafted(self, campaign: Campaign) -> Reading | None:
        """It is kept, because every phone is drawn again whenever anyone touches theirs."""
        chosen = self.picks | self.terms
        last = self._last_read
        if not last or last[0] is not campaign or last[1] != chosen:
            last = campaign, chosen, self._read(campaign, strictly=False)
            self._last_read = last
        return last[2]

    def draft(self, picks: Picks, faces: Sequence[int]) -> None:
        self.picks = dict(picks)
        self.note = self.note if self.is_begun else ""
        self.is_begun = True
        if not self.thrown:
            self.faces = tuple(faces)

    def judge(self, campaign: Campaign, thrown: tuple[int, ...] = ()) -> None:
        """Make it ready for the GM, or refuse it. Dice `thrown` count only if it has none yet."""
        reading = self._read(campaign, strictly=True)
        if not reading or not (trial := reading.trial):
            raise Refused(reading.refusal if reading else "That cannot be done now.")
        if trial.dice and (thrown := self.thrown or thrown):
            self.thrown = thrown
            self.faces = thrown[: trial.dice]
        elif trial.dice and not self.faces:
            raise Refused("Enter your dice first.")
        elif 0 < trial.dice < len(self.faces):
            raise Refused(f"This roll has only {counted(trial.dice, 'die', 'dice')}.")
        self.picks = reading.picks
        self.sent = reading

    def why_it_fails(self, error: UserError) -> str:
        """A choice that was on offer when it was sent can safely be named."""
        if self.sent and isinstance(error, NotOnOffer):
            offered = (o for f in self.sent.fields if f.key == error.key for o in f.options)
            for option in offered:
                if option.value == self.picks[error.key]:
                    return f"{option.label} is no longer on offer, so choose again."
        return error.cause

    @property
    def dice_sent(self) -> tuple[int, ...]:
        return self.faces if self.sent and self.sent.trial and self.sent.trial.dice else ()

    @property
    def kept(self) -> int:
        """The die that counts, or 0 with none."""
        if not (self.sent and self.sent.trial and self.dice_sent):
            return 0
        return read_faces(self.faces, self.sent.trial.pool)["kept"]

    def move(self, spare: tuple[int, ...]) -> Move:
        """`spare` dice are for what the rule rolls by itself, such as an entanglement."""
        assert self.sent
        dice = Dice(self.dice_sent, stated_pool(self.picks), spare)
        return self.sent.form.move(self.picks | self.terms, dice)

    def line(self) -> str:
        assert self.sent
        pool = stated_pool(self.picks)
        dice = "".join(map(str, self.dice_sent))
        if dice and pool is not None:
            dice = f"{pool}d {dice}"
        return " ".join(filter(None, self.sent.form.line(self.picks | self.terms, dice)))

    def on_the_phone(self, campaign: Campaign) -> dict[str, Any] | None:
        """All that its player's page shows of it. None while the occasion has not come."""
        if not (reading := self.sent or self._as_drafted(campaign)):
            return None
        trial = reading.trial or Trial(None, {}, "", [])
        fields = [
            field._asdict() | {"options": [option._asdict() for option in field.options]}
            for field in reading.fields
        ]
        return {
            "occasion": self.occasion,
            "token": self.token,
            "sent": bool(self.sent),
            "begun": self.is_begun,
            "acted": self.occasion == "roll" and has_acted(campaign, self.who),
            "fields": fields,
            "picks": reading.picks,
            "words": reading.form.words(reading.picks),
            "about": reading.form.about,
            "refusal": reading.refusal,
            "pool": trial.pool,
            "terms": trial.terms,
            "stakes": [{"result": key, "words": words} for key, words in trial.stakes.items()],
            "costs": trial.costs,
            "dice": list(self.dice_sent if self.sent else self.faces),
            "kept": self.kept,
            "thrown": bool(self.thrown),
        }
