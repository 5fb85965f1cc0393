"""Every command by name, as "module:function". A module is imported only when it is run."""

from typing import NamedTuple


class Menu(NamedTuple):
    about: str
    example: str
    commands: "dict[str, str | Menu]"


def _from(module: str, *names: str, prefix: str = "") -> dict[str, "str | Menu"]:
    return {name: f"{module}:{prefix}{name.replace('-', '_')}" for name in names}


MENU = Menu(
    "Build, run and print fights for Blades in the Dark night.",
    "encounter --tier 2 --boss --pdf fight.pdf",
    {
        **_from("encounters", "encounter", "themes", "forget"),
        **_from("campaigns", "new", "use", "show"),
        "pc": Menu(
            "Add and correct the players' characters.",
            "pc add Delvin playbook=Lurk prowl=2",
            _from("people", "add", "set", "harm", "remove", prefix="pc_"),
        ),
        "npc": Menu(
            "Add and correct the GM's characters.",
            "npc add Grull veteran",
            _from("people", "add", "set", "remove", prefix="npc_"),
        ),
        "fight": Menu(
            "Start, change and end a clock fight.",
            "fight start knife",
            _from("fights", "start", "end", "join", "leave", "reset", prefix="fight_"),
        ),
        **_from("fights", "roll"),
        "clock": Menu(
            "Add, tick and change clocks.",
            "clock tick tactics 2",
            _from("clocks", "add", "set", "tick", "reroll", "remove", prefix="clock_"),
        ),
        **_from("harm", "resist", "armor", "take", "protect", "harm", "treat", "stress"),
        **_from("people", "name"),
        "score": Menu("Begin a new score.", "score start", {"start": "downtime:score_start"}),
        "downtime": Menu(
            "Recover, indulge and work between scores.",
            "downtime recover all --free",
            _from(
                "downtime",
                *("start", "recover", "vice", "project", "faction", "mend", "other", "end"),
                prefix="downtime_",
            ),
        ),
        "crew": Menu("Keep coin, rep and war.", "crew set coin=4", {"set": "house:crew_set"}),
        "duel": Menu(
            "Play Blood, Sweat & Tears.",
            "duel initiative Ash Bravo",
            _from("duels", "initiative", "contest", "task", "size-up", "end", prefix="duel_")
            | {"solve": "odds:duel_solve"},
        ),
        **_from("humours", "recoup", "spend", "wound", "gear"),
        **_from("odds", "odds", "balance"),
        "print": Menu(
            "Make cards and sheets as PDF or HTML.",
            "print pack",
            _from(
                "printing",
                *("encounter", "cards", "sheet", "blank", "reference", "recap", "pack"),
                *("opponent", "bids", "set", "templates"),
                prefix="print_",
            ),
        ),
        "session": Menu(
            "Mark game nights.", "session start", _from("record", "start", "end", prefix="session_")
        ),
        **_from("record", "note", "log", "undo", "redo"),
        "rules": Menu(
            "See and change house rules.",
            "rules set take_ticks_on 1-5",
            _from("house", "show", "set", "unset", prefix="rules_"),
        ),
        **_from("files", "check", "restore", "schema"),
        "import": Menu(
            "Bring characters in from another program.",
            "import foundry delvin.json",
            {"foundry": "files:import_foundry"},
        ),
        "export": Menu(
            "Make pictures for a virtual tabletop.", "export svg", {"svg": "printing:export_svg"}
        ),
    },
)
