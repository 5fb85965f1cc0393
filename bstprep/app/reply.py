"""What a command answers with."""

import json
from collections.abc import Callable, Collection, Iterable, Sequence

from bstprep.errors import UserError
from bstprep.model.events import Event
from bstprep.views.terminal import Block


class Reply:
    """The events of a change, data for a script, blocks for a person, and any warnings.

    `data` and `blocks` are functions, so that only the one that is wanted is worked out. Left
    out, they are the events, listed and narrated. A `refusal` is raised once the rest is shown.
    """

    def __init__(
        self,
        events: Sequence[Event] = (),
        data: Callable[[], object] | None = None,
        blocks: Callable[[], Iterable[Block]] | None = None,
        refusal: UserError | None = None,
    ) -> None:
        self.events = list(events)
        self.warnings: list[str] = []
        self.refusal = refusal
        self._data = data
        self._blocks = blocks
        self._after: list[Block] = []

    @property
    def is_data_only(self) -> bool:
        """Whether it has no words, so that a person is shown the JSON too."""
        return self._data is not None and self._blocks is None

    def followed_by(self, *blocks: Block) -> "Reply":
        self._after += blocks
        return self

    def data(self) -> object:
        return self._data() if self._data else {"events": self.events}

    def json(self) -> Iterable[str]:
        """The data as one document, in pieces. A refusal may have none."""
        if (data := self.data()) is None:
            return []
        # Control codes come out escaped, but for DEL.
        return [json.dumps(data, indent=2).replace("\x7f", "\\u007f") + "\n"]

    def blocks(self, unspoken: Collection[str] = ()) -> Iterable[Block]:
        """`unspoken` are kinds of event that the front end shows in some other way."""
        from bstprep.views.narrate import narrate

        if self._blocks:
            yield from self._blocks()
        else:
            yield from narrate([event for event in self.events if event["type"] not in unspoken])
        yield from self._after
