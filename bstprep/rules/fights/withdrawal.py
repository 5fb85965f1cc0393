"""Taking someone out of the fight. The round that this may complete is ended from `rounds`."""

from bstprep.model.character import Character
from bstprep.model.events import Left
from bstprep.rules.draft import Draft


def withdraw(draft: Draft, who: Character) -> None:
    fight = draft.campaign.fight
    if not fight or who.name not in fight.crew:
        return
    for names in (fight.crew, fight.acted, fight.set_up_effect, fight.set_up_position):
        if who.name in names:
            names.remove(who.name)
    draft.tell(Left, who=who.name)
