"""The help inside `play`: one page for each phase of the night."""

from bstprep.app.next_step import Phase
from bstprep.views.terminal import Block, Grid, Para

# For each phase: its title, what happens in it, and lines to type.
_PAGES: dict[Phase, tuple[str, str, dict[str, str]]] = {
    "setting up": (
        "Setting up.",
        "Only the characters' names are needed. The rest can wait.",
        {
            "new": "Starts a campaign, and asks about the crew.",
            "add Vex, Cutter, skirmish 2": "A character, with any playbook and dots.",
            "crew name The Rooks": "Also: crew tier 1, coin = 2, heat = 0.",
            "add faction Eels tier 2": "A faction that the crew has met.",
            "import notes FOLDER": "Factions and their clocks, from your notes.",
            "import foundry FILE": "A character from Foundry.",
        },
    ),
    "between scores": (
        "Between scores.",
        "Draw tonight's score, or name your own.",
        {
            "recap": "What happened last time, and what is still open.",
            "jobs, jobs 2": "Three jobs to put to the players, and one of them in full.",
            "prep, prep eels": "Draws a score. Then start, save, redraw or print.",
            "score The mint vs eels": "Starts a score of your own, against a faction.",
            "fight 2 boss": "Draws a tier 2 fight with a boss, and starts it.",
            "encounter 2 boss": "Draws one to look at first.",
            "vex, crew, factions": "Shows a sheet, or a list.",
            "vex prowl = 2": "Changes anything on a sheet.",
            "add Rook hound": "A new character. Also: add faction Eels tier 2.",
            "eels -1": "Status with a faction. Also: eels clock Revenge 8.",
            "print night, tally": "One sheet to play from, and its marks taken back.",
            "session start": "Marks a game night, until session end.",
        },
    ),
    "score": (
        "A score.",
        "Say who or what it is about, and then what happened.",
        {
            "engagement rolled 5": "Or engagement 2d for bstprep to roll. Also fortune.",
            "vex 5 prowl desperate": "A roll. Name a clock in it to tick that clock.",
            "clock Alarm 6": "A clock for this score. Then alarm +2, remove alarm.",
            "vex stress 2": "Also: vex harm 2 Stabbed, vex armor, vex resist 5.",
            "vex flashback 1 bribed him": "A flashback, and the stress that it costs.",
            "heat +2, coin -1": "What the crew holds in common.",
            "ideas, or the ! key": "Consequences and a bargain. Type a number to use one.",
            "fight, fight 2 boss": "The prepared fight, or a new one of tier 2.",
            "score end": "The payoff, heat and entanglement. Downtime follows.",
        },
    ),
    "fight": (
        "A fight.",
        "A roll is a character, their dice, then other words in any order.",
        {
            "a 5, a 64": "What Ash rolled. a 3d or a skirmish has bstprep roll.",
            "a 5 d g": "Position d r c, and effect l s g. Else risky, standard.",
            "a 5 kni, a 5 on 4": "The clock. Else the one they last attacked.",
            "a 5 push": "Also push-effect, bargain, set-up, harm, no-attack.",
            "a 5 +v, a 5 ^v": "Vey assists, or protects. +1d is a bonus die.",
            "a 5 v 2 m 66": "A group action that Ash leads.",
            "resist 5, armor": "Answers pending harm. So does take Cut lip.",
            "fix a 5 kni": "Ash's last roll again. What followed is replayed.",
            "ash calls out knife": "Duels a boss. Each wound ticks their clock.",
            "knife flees": "Also: ash leaves, flee for the whole crew, fight end.",
        },
    ),
    "duel": (
        "A duel.",
        "Everyone bids for the turn, and then for what its winner attempts.",
        {
            "ash 4t vey 3b": "What the tokens show for the turn: Blood, Sweat or Tears.",
            "ash power 3b1s": "Then approaches and bids. bstprep bids for your side.",
            "duel turn": "With no tokens: asks each player in secret, step by step.",
            "ash recoups blood": "In a lull.",
            "ash blood -2": "Corrects a humour. Also: ash wound.",
            "duel end": "Closes the duel.",
        },
    ),
    "downtime": (
        "Downtime.",
        "Each activity is one line. Leave out the roll, and bstprep rolls it.",
        {
            "rest": "The free recovery, for everyone it can help.",
            "vex vice 4": "Vex indulges, and rolled a 4.",
            "vex heal doc 5": "A healer treats her. Add coin for a better result.",
            "vex project Mask 8": "Starts a project. Then: vex project mask 5.",
            "vex acquire a boat 6": "An asset.",
            "vex train prowess": "Also insight, resolve or playbook.",
            "vex heat 4": "She reduces the crew's heat.",
            "vex xp 2, crew xp 1": "Experience. Spend it with: vex advance prowl.",
            "factions roll": "Moves the factions' clocks on.",
            "downtime end": "Closes it. An activity past the limit costs 1 coin.",
        },
    ),
}
_ALWAYS = {
    "undo, redo": "Takes back the last line, as far back as you like.",
    "screen": "The players' links. screen codes puts them on the television.",
    "help all": "Every command. For one of them: help clock add",
    "quit": "Leaves. Everything is saved as you go.",
}


def help_for(phase: Phase) -> list[Block]:
    title, about, lines = _PAGES[phase]
    return [
        Para(f" {about}", title),
        Grid(list(lines.items()), titled=False),
        Para(),
        Para(head="At any time"),
        Grid(list(_ALWAYS.items()), titled=False),
        Para(" Tab completes. Up recalls. PgUp reads back. Esc clears.", "Keys:"),
    ]
