"""Following a game, and holding the latest players' view for every open page."""

import json
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bstprep.app.screen_keys import Keys
from bstprep.errors import UserError
from bstprep.screen.proposals.seats import Seats

# Seconds between looks at the files' sizes and dates, for changes made by other programs.
_GLANCE = 0.1


class Picture(NamedTuple):
    """The players' view as JSON, with the file that it came from and the crew in it."""

    text: str = ""
    file: Path = Path()
    crew: tuple[str, ...] = ()


class Feed:
    """`trouble` says why the picture is out of date, and is blank when it is not."""

    def __init__(self, seats: Seats, keys: Keys) -> None:
        self.game = seats.table.game
        self.keys = keys
        self.seats = seats
        self.picture = Picture()
        self.trouble = ""
        # Called from the feed's own thread, whenever a page may have something new to show.
        self.listeners: set[Callable[[], None]] = set()
        self._stirred = threading.Event()
        self._stopped = False
        self._stamp: object = None
        self._look()

    def start(self) -> None:
        self.game.watchers.append(self.stir)
        threading.Thread(target=self._follow, name="screen feed", daemon=True).start()

    def stop(self) -> None:
        self.game.watchers.remove(self.stir)
        self._stopped = True

    def stir(self) -> None:
        self._stirred.set()

    def _taken(self) -> Picture:
        view = self.seats.view()
        crew = tuple(sheet["name"] for sheet in view["characters"])
        return Picture(json.dumps(view), self.game.file.path.resolve(), crew)

    def _look(self, stirred: bool = False) -> None:
        try:
            stamp = self.game.stamp(), self.keys.stamp()
            if stamp == self._stamp and not stirred:
                return
            self._stamp = stamp
            self.picture = self._taken()
            self.trouble = ""
        except (UserError, OSError) as error:
            self.trouble = str(error)
        except Exception as error:
            # One picture that cannot be made must not end the screen for the night.
            self.trouble = f"bstprep has hit a bug ({type(error).__name__}: {error})."
        # Even with no new picture, a key may have ended.
        for listener in list(self.listeners):
            listener()

    def _follow(self) -> None:
        while not self._stopped:
            if stirred := self._stirred.wait(_GLANCE):
                self._stirred.clear()
            self._look(stirred)
