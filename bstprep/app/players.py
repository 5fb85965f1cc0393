"""What the players may see of a game."""

from itertools import islice

from bstprep.app.game import Game
from bstprep.views.players import Happening, PlayersView, players_view

# Enough commands to find a screenful among the GM's own preparing and correcting.
_LOOKED_THROUGH = 40


def players_view_of(game: Game) -> PlayersView:
    campaign = game.load()
    latest = islice(game.file.story(), _LOOKED_THROUGH)
    recent = [Happening(entry["id"], entry["events"]) for entry in latest]
    return players_view(campaign, recent[::-1])
