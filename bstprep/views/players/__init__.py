"""The one players' view. The screen, `show --players`, exports and handouts read nothing else.

Everything here is built by listing what may be shown, so a new key or event stays secret until
someone lists it.
"""

from bstprep.views.players.events import Happening as Happening
from bstprep.views.players.events import players_story as players_story
from bstprep.views.players.faces import encounter_face as encounter_face
from bstprep.views.players.faces import long_clock_faces as long_clock_faces
from bstprep.views.players.faces import players_character as players_character
from bstprep.views.players.faces import players_clock as players_clock
from bstprep.views.players.terminal import players_blocks as players_blocks
from bstprep.views.players.view import PlayersView as PlayersView
from bstprep.views.players.view import players_view as players_view
