"""The trouble that follows a score: rolling for it, and recording the GM's pick."""

from bstprep.model.campaign import Thread
from bstprep.model.events.crew import Entanglement
from bstprep.rules.dice import Dice, throw
from bstprep.rules.draft import Draft, rule
from bstprep.rules.threads import open_thread

# By result, and then for heat 0-3, 4-5, and 6 or more.
ENTANGLEMENT_TABLE = {
    "1-3": (
        ["Gang Trouble", "The Usual Suspects"],
        ["Gang Trouble", "Questioning"],
        ["Flipped", "Interrogation"],
    ),
    "4-5": (
        ["Rivals", "Unquiet Dead"],
        ["Reprisals", "Unquiet Dead"],
        ["Demonic Notice", "Show of Force"],
    ),
    "6": (["Cooperation"], ["Show of Force"], ["Arrest"]),
}
# The first sentence of each is the text of its thread.
ENTANGLEMENTS = {
    "Gang Trouble": "Some of the crew's own people make a mess. Lose rep, punish one of them, or "
    "answer to whoever they wronged.",
    "The Usual Suspects": "The watch picks up a friend or a purveyor. Pay them off, or see whether "
    "that person talks.",
    "Questioning": "The watch hauls in a hireling or a contact to ask about the crew. Pay them "
    "off, or see how much comes out.",
    "Flipped": "A contact, patron or client takes fright at the heat and goes over to another "
    "faction.",
    "Interrogation": "The watch corners one of the crew. Pay them off, or take a beating and add "
    "to the heat; either can be resisted.",
    "Rivals": "A faction that was neutral leans on the crew or its friends. Give up rep or coin, "
    "or stand firm and lose status with them.",
    "Unquiet Dead": "A ghost fastens on the crew, perhaps one of its own making. Hire someone to "
    "be rid of it, or face it.",
    "Reprisals": "An enemy strikes at the crew or someone close to it. Buy peace with rep and "
    "coin, put up with it, or hit back.",
    "Demonic Notice": "A demon comes with an offer. Take it, lie low at a cost in rep, or find "
    "another way out.",
    "Show of Force": "A hostile faction moves on something that the crew holds. Hand it over, or "
    "go to war.",
    "Cooperation": "A close ally asks a favour. Do it, or lose rep or status with them. A crew "
    "with no such ally is let off.",
    "Arrest": "The law comes in force with a warrant. Pay heavily, give someone up, or try to "
    "slip away.",
}


def _entangle_in(draft: Draft, name: str, target: str) -> None:
    text = f"{name}: {ENTANGLEMENTS[name].split('.')[0]}."
    open_thread(draft, Thread(text=text, faction=target, kind="entanglement", who=name))


def entangle(draft: Draft, dice: Dice, target: str = "") -> None:
    """Roll the wanted level against the heat now marked. Untracked heat has no column to read."""
    crew = draft.campaign.crew
    if crew.heat is None:
        return
    roll = throw(dice, crew.wanted)
    row = ENTANGLEMENT_TABLE["6" if roll["result"] == "critical" else roll["result"]]
    options = row[0] if crew.heat <= 3 else row[1] if crew.heat <= 5 else row[2]
    draft.tell(Entanglement, roll=roll, wanted=crew.wanted, heat=crew.heat, options=[*options])
    if len(options) == 1:
        _entangle_in(draft, options[0], target)


@rule
def pick_entanglement(draft: Draft, name: str, target: str = "") -> None:
    """`target` is that of the score which it came from."""
    _entangle_in(draft, name, target)
