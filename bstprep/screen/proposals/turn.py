"""One player's turn, from the first choice on the phone until something ends it."""

import os
from collections.abc import Sequence
from typing import Any

from bstprep.app.table import Call
from bstprep.errors import Refused
from bstprep.model.wording import counted
from bstprep.rules.dice import read_faces
from bstprep.screen.proposals.forms import GONE, Form, Forms, Occasion, Picks

_NOUNS: dict[Occasion, str] = {"harm": "answer", "roll": "roll", "downtime": "activity"}
# The next turn starts with these as the last one had them, and on the same clock.
_REMEMBERED = ("action", "pool")
# All that may change once bstprep's dice have been seen. None of them adds a die.
_AFTER_DICE = ("on", "project", "what")
_NAME_CLOCKS = ("on", "project")


class Turn:
    """`token` is its identity. It is new after each ending, so a late or repeated request fails.

    `thrown` holds enough dice for any pool, once bstprep has rolled. They stand until the turn is
    played or given up, and the player sees only the `faces` in use.
    """

    def __init__(self, key: str, forms: Forms) -> None:
        self.key = key
        self.who = forms.name
        self.occasion = forms.occasion
        self.noun = _NOUNS[forms.occasion]
        self.forms = forms
        self.picks: dict[str, str] = {}
        self._last_read: tuple[object, Form | None] = (None, None)
        self.start_over()

    def start_over(self) -> None:
        self.picks = {
            key: value
            for key, value in self.picks.items()
            if key in _REMEMBERED or (key in _NAME_CLOCKS and value.startswith("@"))
        }
        self.terms: dict[str, str] = {}
        self.faces: tuple[int, ...] = ()
        self.thrown: tuple[int, ...] = ()
        self.is_begun = False
        self.hand_back()

    def hand_back(self) -> None:
        self.token = os.urandom(6).hex()
        self.sent: Form | None = None

    @property
    def form(self) -> Form | None:
        """It is kept, because every phone is drawn again whenever anyone touches theirs."""
        state = self.forms, self.picks | self.terms, self.is_begun
        if self._last_read[0] != state:
            self._last_read = state, self.forms.read(self.picks, self.terms, self.is_begun)
        return self._last_read[1]

    def draft(self, picks: Picks, faces: Sequence[int]) -> bool:
        """Whether every pick has a field. The defaults are picks too from now on."""
        if self.thrown:
            picks = self.picks | {key: picks[key] for key in _AFTER_DICE if key in picks}
        else:
            self.faces = tuple(faces)
        self.picks = dict(picks)
        self.is_begun = True
        self.picks = self.form.picks if self.form else {}
        return all(key in self.picks for key in picks if picks[key])

    def _why_it_fails(self, form: Form | None) -> str:
        if not form:
            return self.forms.why_none or f"There is no {self.noun} left to make."
        sent = self.sent
        # A choice that was on offer when it was sent can safely be named.
        for key, label in sent.chosen.items() if sent else ():
            if key not in form.chosen and (form.refusal == GONE or not form.refusal):
                return f"{label} is no longer on offer. Choose again."
        has_changed = sent and (sent.values != form.values or sent.chosen != form.chosen)
        return form.refusal or ("Play has moved on." if has_changed else "")

    def judge(self, thrown: tuple[int, ...] = ()) -> None:
        """Make it ready for the GM, or refuse it. Dice `thrown` count only if it has none yet."""
        form = self.form
        if (why := self._why_it_fails(form)) or not form:
            raise Refused(why)
        wanted = form.stakes.dice
        self.thrown = (self.thrown or thrown) if wanted else ()
        if self.thrown or not wanted:
            self.faces = self.thrown[:wanted]
        elif not self.faces:
            raise Refused("Enter your dice first.")
        elif len(self.faces) > wanted:
            raise Refused(f"This roll has only {counted(wanted, 'die', 'dice')}.")
        elif form.stakes.pool == 0 and len(self.faces) < wanted:
            raise Refused("With no dice the lower of two counts, so enter your second die.")
        self.sent = form
        self._real_names = self.forms.real_names

    def _dice(self) -> dict[str, Any]:
        """`kept` is the die that counts, and 0 until they are sent."""
        kept = self.sent and self.faces and read_faces(self.faces, self.sent.stakes.pool)["kept"]
        return {"dice": list(self.faces), "kept": kept or 0, "thrown": bool(self.thrown)}

    def call(self) -> Call:
        assert self.sent
        values = self.sent.values | self.terms
        values |= {key: self._real_names[values[key]] for key in _NAME_CLOCKS if key in values}
        if self.faces:
            values["rolled"] = ",".join(map(str, self.faces))
        return self.sent.command.call_with(values)

    def in_the_open(self) -> dict[str, Any]:
        """What the whole table sees of it while it waits."""
        assert self.sent
        return {"id": self.token, "who": self.who, "words": self.sent.words, **self._dice()}

    def on_the_phone(self) -> dict[str, Any] | None:
        """All that its player's page shows of it. None while the occasion has not come."""
        if not (form := self.sent or self.form):
            return None
        fields = [
            field._asdict() | {"options": [o._asdict() | {"sets": None} for o in field.options]}
            for field in form.fields
            if not self.thrown or field.key in _AFTER_DICE
        ]
        return form.stakes._asdict() | {
            "occasion": self.occasion,
            "token": self.token,
            "sent": bool(self.sent),
            "begun": self.is_begun,
            "fields": fields,
            "picks": form.picks,
            "words": form.words,
            "refusal": form.refusal,
            **self._dice(),
        }
