"""Command lines drawn at random from both games, sensible and not."""

NAMES = ["Delvin", "Ash", "Mirèle", "Oskar", "Bravo", "Nessa"]
EXCESSES = ["entanglement", "heat", "away", "purveyor"]
ABILITIES = "Vigorous Survivor Physicker Calculating Connected Foresight Battleborn Bodyguard Odd"


class Draw:
    """The makings of one command."""

    def __init__(self, luck):
        self.luck = luck
        self.who, self.other, self.third = luck.sample(NAMES, 3)
        self.faces = ",".join(str(luck.randint(1, 6)) for _ in range(luck.randint(1, 3)))
        self.dice = f"--rolled {self.faces}"
        self.level, self.seed = luck.randint(1, 4), luck.randint(0, 99)
        self.faction = self.one("Eels", "Watch")

    def one(self, *choices):
        return self.luck.choice(choices)

    def sometimes(self, *texts):
        return " ".join(text for text in texts if self.luck.random() < 0.15)

    def bid(self):
        return "".join(f"{self.luck.randint(0, 3)}{humour}" for humour in "bst")


def rolls(d):
    extras = ["--push both", f"--assist {d.other}", f"--group {d.third}=2", f"--protect {d.other}"]
    extras += ["--set-up", "--harm", f"--on {d.level}", "--no-attack", "--bonus", "--waive"]
    stance = f"-p {d.one(*'drc')} -e {d.one(*'rsg')}"
    words = d.sometimes("desperate", "great", f"@{d.level}", "push", f"+{d.other}", "Oskar 2")
    return [
        *[f"roll {d.who} {stance} {d.dice} {d.sometimes(*extras)}"] * 3,
        *[f"roll {d.who} {d.one(d.faces, '2d', 'wreck')} {words} --seed {d.seed}"] * 3,
        f"fix {d.who} {d.faces} {d.sometimes('desperate', f'@{d.level}')}",
        d.one(f"take {d.who} --all", f"resist {d.who} {d.dice}", f"armor {d.who}"),
    ]


def fights(d):
    return [
        *(f"fight {verb}" for verb in ("start --reset", "start", "end", "end", "reset", "flee")),
        *(f"fight {verb} {d.who}" for verb in ("join", "leave")),
        f"encounter -t {d.level} --boss --seed {d.seed} --save E{d.level} --replace",
        f"encounter --faction {d.faction} --boss --seed {d.seed} --save E{d.level} --replace",
        f"forget E{d.level}",
        f"protect {d.who} --by {d.other}",
        f"harm {d.who} {d.level} H{d.seed} {d.sometimes('--armor')}",
        f"stress {d.who} {d.luck.randint(-4, 6)}",
        f"treat {d.who}",
        f"fortune {d.dice} {d.sometimes('--on Alarm')}",
        f"engagement {d.dice}",
    ]


def clocks(d):
    moment = d.one("each_round=", "fuse=round 2, ", "attacked=", "half=", "full=")
    outcome = d.one("2 ticks to all", "3 stress", "1 tick to mark", "clears 2", "1 heat")
    standing = d.one("forbids=armor,assist", "taxes=push,group", f"mark={d.who}", "guards=3")
    return [
        *(
            f"clock {rest}"
            for rest in (f"add --seed {d.seed}", f"remove {d.level}", "set 1 size=3")
        ),
        *[f"clock set {d.level} '{moment}{outcome}'"] * 2,
        f"clock set {d.level} {standing}",
        f"clock tick {d.one(d.who, d.level, 'Alarm')} {d.luck.randint(-5, 5)}",
        f"clock reroll {d.level} --seed {d.seed}",
        f"clock flee {d.level}",
        "clock add Alarm --score",
        *(f"{verb} {d.one(d.level, 'Alarm', 'Plot')}" for verb in ("hide", "reveal")),
    ]


def downtime(d):
    effort = f"{d.dice} {d.sometimes('--push', '--bonus', '--waive', '--armor-push')}"
    excess, care = d.one(*EXCESSES), d.one("--free", "", f"--healer {d.other}", "--coin 1")
    return [
        "downtime start",
        *["downtime end", "score start"] * 2,
        f"downtime recover {d.who} {effort} {care}",
        f"downtime recover all --free --seed {d.seed}",
        f"downtime {d.one('mend', 'heat', 'heat')} {d.who} {effort}",
        f"downtime vice {d.who} {effort} --seed {d.seed} {d.sometimes(f'--overindulge {excess}')}",
        f"downtime overindulge {d.who} {excess} {d.dice}",
        f"downtime project {d.who} P{d.level} --size 4 {effort}",
        f"downtime train {d.who} {d.one('playbook', 'insight')}",
        f"downtime other {d.who}",
    ]


def city(d):
    how = d.sometimes("--killing", "--secret", "--status Eels=-2")
    return [
        f"faction add {d.faction} tier={d.level} leader=Brine theme=gang",
        f"faction set {d.faction} {d.one('status=-3', 'status+=1', 'clock=Plot:4', 'name=Watch')}",
        f"faction roll --seed {d.seed}",
        f"faction remove {d.faction}" if d.level == 1 else f"show {d.faction}",
        f"score end {d.one('', f'--target {d.faction}')} --coin 6 --heat {d.level} {how} {d.dice}",
        f"crew set coin={d.one(0, 3, 40, 'off')} at_war={d.one('true', 'false')}",
        f"crew set heat={d.one(0, 8, 'off')} rep={d.one(0, 12, 'off')}",
        "crew advance",
        f"xp {d.one(d.who, 'all')} {d.luck.randint(-2, 9)} {d.one('playbook', 'prowess')}",
        f"xp {d.who} --advance {d.one('prowl', *ABILITIES.split())}",
    ]


def duels(d):
    who, other, humour = d.who, d.other, d.one("blood", "sweat", "tears")
    return [
        f"recoup {d.one(who, 'all')} {humour} {d.sometimes('--full')}",
        f"spend {who} {humour} {d.level * 2}",
        f"wound {who}",
        *[f"duel initiative --bid {who}={d.bid()} --bid {other}=auto --seed {d.seed}"] * 2,
        *[f"duel contest --bid {who}=p:{d.bid()} --bid {other}=c:{d.bid()} --goal wound"] * 2,
        f"duel contest --bid {who}=sly --bid {other}=reckless --ally {d.third}={who}:1t --seed 1",
        f"duel turn Bravo --bid {who}={d.bid()} --line {who}=p:{d.bid()} --seed {d.seed}",
        "duel contest --unopposed",
        f"duel task {who} t:{d.bid()} --against {d.seed % 12}",
        "duel end",
    ]


def bookkeeping(d):
    sheet = ("trauma=none", "wounds=0", "stress=8", "gear=Armour", "max_tears=6", "abilities=none")
    return [
        f"rules set {d.one('spill_ticks', 'wound_penalties_stack')} {d.one('true', 'false')}",
        f"rules set free_recovery {d.one('roll', 'automatic', 'off')}",
        "rules unset spill_ticks wound_penalties_stack",
        f"rules rename prowl={d.one('skulk', 'prowl')}",
        f"pc set {d.who} {d.one(*sheet)}",
        f"pc set {d.who} abilities+={d.one(*ABILITIES.split())}",
        f"crew set abilities={d.one('none', 'Forged', 'Survivor')}",
        d.one("pc add Nessa", "pc add Nessa", "pc remove Nessa"),
        d.one("session start", f"session end --xp all={d.level}", f"note {d.who} laughs"),
        d.one("show", "show --all", "show --players", f"show {d.who}"),
        *["undo"] * 2,
        "redo",
    ]


def _some(luck, count, *likely):
    kinds = [rolls, fights, clocks, downtime, city, duels, bookkeeping, *likely * 4]
    return [luck.choice(luck.choice(kinds)(Draw(luck))) for _ in range(count)]


def game_night(luck):
    """A fight and a downtime. Left to chance, harm pending would keep most fights from ending."""
    return [
        "fight start --reset",
        "hide 2",
        *_some(luck, 55, rolls, rolls, clocks, duels),
        *(f"take {who} --all" for who in NAMES),
        "reveal 2",
        "fight end",
        "downtime vice Oskar --rolled 6",
        f"downtime overindulge Oskar {luck.choice(EXCESSES)} --rolled 4",
        *_some(luck, 55, downtime, downtime, city),
    ]
