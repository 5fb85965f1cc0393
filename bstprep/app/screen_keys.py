"""The unguessable part of each link to the players' screen.

Keys are worked out from one secret, so they outlast a restart. The secret stays
in the user's own folder, because campaign files get shared and synced.
"""

import base64
import hmac
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from bstprep.errors import Refused
from bstprep.store.recent import state_folder

_SECRET_BYTES = 32
_KEY_LETTERS = 20


def is_key(given: str, key: str) -> bool:
    return given.isascii() and hmac.compare_digest(given.lower(), key)


class Keys:
    """The secret is read each time, because another bstprep may have renewed it."""

    def __init__(self, renew: bool = False) -> None:
        self._path = state_folder() / "screen.key"
        self._secret = b""
        if renew or not self._current():
            self.renew()

    def renew(self) -> None:
        """Every earlier link stops working."""
        secret = secrets.token_bytes(_SECRET_BYTES)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
            self._path.write_bytes(secret)
        except OSError as error:
            raise Refused(
                f"The keys to the screen cannot be kept in {self._path.parent}: {error.strerror}.",
                hint="Set BSTPREP_STATE to a folder that you can write to.",
            ) from None
        self._secret = secret

    def _current(self) -> bytes:
        """The last one read stands while the file is missing or half written."""
        with suppress(OSError):
            if len(secret := self._path.read_bytes()) == _SECRET_BYTES:
                self._secret = secret
        return self._secret

    def stamp(self) -> object:
        """Differs once the keys do."""
        return hash(self._current())

    def key(self, campaign: Path, player: str = "") -> str:
        """A player's key to one campaign or, with no player, the key that only watches."""
        seat = os.fsencode(campaign) + b"\0" + player.encode()
        digest = hmac.digest(self._current(), seat, "sha256")
        return base64.b32encode(digest).decode().lower()[:_KEY_LETTERS]

    def keys(self, campaign: Path, players: Iterable[str]) -> dict[str, str]:
        return {player: self.key(campaign, player) for player in players}
