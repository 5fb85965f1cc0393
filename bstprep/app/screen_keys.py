"""The unguessable part of each link to the players' screen.

Keys are worked out from one secret, so they outlast a restart. The secret stays
in the user's own folder, because campaign files get shared and synced.
"""

import base64
import hmac
import os
import secrets
from pathlib import Path

from bstprep.errors import Refused
from bstprep.store.recent import state_folder

_SECRET_BYTES = 32
_KEY_LETTERS = 20


def _secret(renew: bool) -> bytes:
    path = state_folder() / "screen.key"
    try:
        if not renew and path.exists() and len(secret := path.read_bytes()) == _SECRET_BYTES:
            return secret
        secret = secrets.token_bytes(_SECRET_BYTES)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_bytes(secret)
    except OSError as error:
        raise Refused(
            f"The keys to the screen cannot be kept in {path.parent}: {error.strerror}.",
            hint="Set BSTPREP_STATE to a folder that you can write to.",
        ) from None
    return secret


def is_key(given: str, key: str) -> bool:
    return given.isascii() and hmac.compare_digest(given.lower(), key)


class Keys:
    """With `renew`, every earlier link stops working."""

    def __init__(self, renew: bool = False) -> None:
        self._secret = _secret(renew)

    def key(self, campaign: Path, player: str = "") -> str:
        """A player's key to one campaign or, with no player, the key that only watches."""
        digest = hmac.digest(
            self._secret, os.fsencode(campaign) + b"\0" + player.encode(), "sha256"
        )
        return base64.b32encode(digest).decode().lower()[:_KEY_LETTERS]
