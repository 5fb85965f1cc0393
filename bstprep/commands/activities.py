"""What a character does with their downtime."""

from dataclasses import dataclass
from typing import Annotated, get_args

from bstprep.app import typed
from bstprep.app.asking import Question
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command, ranged, switch
from bstprep.errors import Malformed
from bstprep.model.wording import listed
from bstprep.model.words import word
from bstprep.rules import downtime, healing, vice
from bstprep.rules.activities import Effort
from bstprep.rules.crew import Purse
from bstprep.rules.draft import means_all
from bstprep.rules.experience import PLAYBOOK
from bstprep.rules.vice import EXCESSES, Excess, Price

Pay = Annotated[
    Purse | None,
    o.choice(get_args(Purse), "payment", "For an extra activity. By default coin, then rep."),
]
Waive = Annotated[bool, switch("Charge no stress, and nothing for an extra.")]
Healer = Annotated[
    str | None, o.label("A crewmate, who rolls Tinker, or anyone else.", metavar="NAME")
]

# The two groups below, in a short line.
ATTEMPTED = f"{o.THROW} friend=friend? push=push? waive=waive? pay=purse? downtime? assist?"
FUNDED = f"{ATTEMPTED} coin=lift?"


@dataclass
class Attempted(o.Throw):
    friend: Annotated[bool, switch("A friend helps, for +1d.")] = False
    pay: Pay = None
    push: Annotated[bool, switch("Mark stress for +1d.")] = False
    armor_push: Annotated[bool, switch("Push with special armor instead.")] = False
    waive: Waive = False
    trauma: o.TraumaWord = ""

    def effort(self, table: Table) -> Effort:
        dice = self.dice(table)
        return Effort(
            dice, self.friend, 0, self.pay, self.push, self.armor_push, self.waive, self.trauma
        )


@dataclass
class Funded(Attempted):
    """An attempt whose result coin can lift."""

    coin: Annotated[
        int, ranged(0, 99, "Lift the result a step for each; an asset past a critical, for each 2.")
    ] = 0

    def effort(self, table: Table) -> Effort:
        return super().effort(table)._replace(coin=self.coin)


@command(
    "downtime recover",
    f"who=patient recover|doctor|treat healer=agent {FUNDED} harm? visit?",
    f"healer=who > recover|treat > who=patient {FUNDED} harm?",
    f"who recover healer=who {FUNDED} %sure",
    f"who recover|healed healer=name {FUNDED} harm? visit?",
    f"who doctor healer='a doctor' {FUNDED} recover? visit? harm?",
    f"who free=free {FUNDED} recover? take? use?",
    f"who recover|alone free=free_if_able {FUNDED} harm? use?",
    f"who recover a_harm free=free_if_able {FUNDED} harm? %sure",
    "recover who='all' free='true' everyone? crew? free? downtime? take?",
    phone="Recover",
)
def recover(
    table: Table,
    who: o.WhoOrAll,
    how: Funded,
    free: Annotated[bool, switch("The free recovery: no activity.")] = False,
    healer: Healer = None,
) -> Reply:
    """Heal with a healer, by toughing it out, or with the free recovery.

    A healer, even the patient, marks all present harm as treated. A crewmate who heals spends no
    activity, but needs Physicker or --waive; if no sheet lists any ability, anyone may. Healing
    yourself costs 2 stress. In a free recovery the lowest harm drops first, and harm with no slot
    below it stays. With no harm that it could help, it is refused and kept.

    bstprep downtime recover delvin --healer Stitch --rolled 6,2 --coin 1
    bstprep downtime recover delvin --free
    bstprep downtime recover all --free
    """
    o.only_one(free=free, healer=healer)
    effort = how.effort(table)
    campaign = table.load()
    if means_all(campaign, who):
        if not free or effort.dice.stated or effort.coin or effort.extra_dice:
            raise Malformed("The whole crew can only take --free, with bstprep rolling.")
        luck = table.random(how.seed)
        throws = [typed.dice_from(luck) for _ in campaign.active]
        return table.play(healing.recover_crew_free, throws)
    if free:
        return table.play(healing.recover_free, who, effort)
    return table.play(healing.recover, who, effort, healer or "")


def _read_excess(answer: str) -> Excess | None:
    return word(answer, EXCESSES, "choice") if answer.strip() else None


def _ask_about_excess(table: Table, who: str, effort: Effort) -> Excess | None:
    """The dice are thrown already, so playing the rule on a copy shows whether to ask."""
    asks = table.console.follows_up and table.load().tracks_crew
    for event in vice.indulge(table.load(), who, effort).events if asks else []:
        if event["type"] == "vice" and event["overindulged"]:
            prompt = (
                f"{event['who']} overindulges on a {event['roll']['kept']}. "
                f"Pick {listed(EXCESSES, 'or')} (Enter to pick later)"
            )
            return table.ask(Question(prompt, _read_excess, EXCESSES))
    return None


@command("downtime vice", f"who vice {ATTEMPTED} a_vice?", phone="Indulge a vice")
def indulge(
    table: Table,
    who: o.Who,
    how: Attempted,
    overindulge: Annotated[
        Excess | None, o.choice(EXCESSES, "choice", "What comes of it, should they overindulge.")
    ] = None,
) -> Reply:
    """Indulge a vice: roll the lowest attribute and clear that much stress.

    bstprep downtime vice delvin --rolled 4
    """
    effort = how.effort(table)
    excess = overindulge or _ask_about_excess(table, who, effort)
    # With the vice roll's own seed, the entanglement would repeat its dice.
    trouble = typed.dice_from(table.random(None if how.seed is None else how.seed + 1))
    return table.play(vice.indulge, who, effort, Price(excess, trouble) if excess else None)


@command(
    "downtime overindulge",
    "who overindulge choice=excess rolled=faces? downtime? take? learn?",
    "who choice=excess take? learn? @overindulged",
    phone="Overindulgence",
)
def overindulge(
    table: Table,
    who: o.Who,
    choice: Annotated[
        Excess, o.one_of(EXCESSES, "CHOICE", "entanglement, heat, away or purveyor.")
    ],
    rolled: o.Rolled = None,
    seed: o.Seed = None,
) -> Reply:
    """Pick what comes of overindulging. --rolled is for an entanglement.

    Weeks away heal all harm but level 4, and you decide which scores they miss. A lost purveyor
    is noted on the sheet until they next indulge.

    bstprep downtime overindulge ash heat
    """
    trouble = typed.dice_from(table.random(seed), rolled)
    return table.play(vice.overindulge, who, Price(choice, trouble))


@command(
    "downtime project",
    f"who=who|owner project project=a_project? rolled=faces action=an_action? {FUNDED} work? "
    "clock?",
    f"who project|work project=a_project? action=an_action? {FUNDED}",
    f"who=who|owner work project=a_project action=an_action? {FUNDED}",
    f"who project=a_project rolled=faces action=an_action? {FUNDED} @downtime",
    f"who project project=name size=n? rolled=faces {FUNDED} new?",
    phone="Project",
)
def work(
    table: Table,
    who: o.Who,
    how: Funded,
    project: Annotated[str, argument("[PROJECT]", "By default their only one.")] = "",
    size: o.Size = None,
    action: o.Action = None,
) -> Reply:
    """Work on a long-term project.

    bstprep downtime project oskar "Map the ghost doors" --size 8 --action study
    """
    o.only_one(dice=how.pool, action=action)
    name = typed.label(project)
    return table.play(downtime.work_on_project, who, name, how.effort(table), action or "", size)


@command(
    "downtime heat",
    f"who heat rolled=faces action=an_action? {FUNDED} down? lay_low? %downtime",
    f"who down heat action=an_action? {FUNDED} %downtime",
    f"who heat pool=dice {FUNDED} %downtime",
    f"who heat action=an_action {FUNDED} %downtime",
    f"who lay_low action=an_action? {FUNDED} heat? down?",
    phone="Reduce heat",
)
def reduce_heat(table: Table, who: o.Who, how: Funded, action: o.Action = None) -> Reply:
    """Reduce heat, by 1, 2, 3 or 5.

    bstprep downtime heat oskar --action consort
    """
    o.only_one(dice=how.pool, action=action)
    return table.play(downtime.reduce_heat, who, how.effort(table), action or "")


@command("downtime acquire", f"who acquire what=text? {FUNDED} take?", phone="Acquire an asset")
def acquire(
    table: Table,
    who: o.Who,
    how: Funded,
    what: Annotated[Words, argument("[WHAT]", "The asset.")] = None,
) -> Reply:
    """Acquire an asset: roll the crew's tier for its quality.

    bstprep downtime acquire ash a boat --rolled 6
    """
    return table.play(downtime.acquire_asset, who, o.phrase(what), how.effort(table))


@command(
    "downtime train", "who train track=a_track? pay=purse? xp? clock? downtime?", phone="Train"
)
def train(
    table: Table, who: o.Who, track: o.Track = PLAYBOOK, pay: Pay = None, waive: Waive = False
) -> Reply:
    """Train for 1 XP, or 2 with the crew's upgrade, once on each track in a downtime.

    bstprep downtime train ash prowess
    """
    return table.play(downtime.train, who, track, pay, waive)


@command(
    "downtime mend",
    f"who mend healer=name? {FUNDED} wound?",
    f"who recover wound {FUNDED}",
    phone="Mend a wound",
)
def mend(table: Table, who: o.Who, how: Funded, healer: Healer = None) -> Reply:
    """Mend a treated wound. With two or three, the healer must roll 4 or more.

    It takes an activity, and mends one wound in each downtime. A new wound needs new treatment.
    Physicker's die helps here too. Mending lowers the most Tears that they can hold.

    bstprep downtime mend ash --rolled 5
    """
    return table.play(healing.mend, who, how.effort(table), healer or "")


@command("downtime other", "who activity > what=text downtime?", phone="Something else")
def other(
    table: Table,
    who: o.Who,
    what: Annotated[Words, argument("[WHAT]", "What they do.")] = None,
    pay: Pay = None,
    waive: Waive = False,
) -> Reply:
    """Log any other activity, such as crafting.

    bstprep downtime other ash brews a poison
    """
    return table.play(downtime.other_activity, who, o.phrase(what), pay, waive)
