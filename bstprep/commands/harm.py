"""Harm, armor and stress."""

from dataclasses import dataclass, replace
from typing import Annotated

from bstprep.app import typed
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command, flag, switch
from bstprep.errors import Malformed
from bstprep.model.words import ARMORS, ATTRIBUTES, Armor
from bstprep.rules import harm as rules
from bstprep.rules.defences import fresh_harm
from bstprep.rules.fights.costs import pay_for_move
from bstprep.rules.resisting import Armoring, Defence, Resistance

Avoid = Annotated[bool, switch("The harm is avoided, not just lowered.")]


@dataclass
class Resisting(o.Throw):
    attribute: Annotated[
        str | None,
        o.choice(tuple(ATTRIBUTES), "attribute", "By default prowess.", "--attribute", "-a"),
    ] = None
    trauma: o.TraumaWord = ""
    waive: o.Waive = False
    protecting: Annotated[bool, switch("They took it on for someone else, as a Bodyguard may.")] = (
        False
    )

    def resistance(self, table: Table) -> Resistance:
        using = self.attribute or ""
        return Resistance(self.dice(table), using, self.trauma, self.protecting, self.waive)


@dataclass
class Against:
    """Unless told, it is the harm just given, then pending harm, then some other consequence."""

    harm: Annotated[str | None, flag("NAME", "Lower this harm on the sheet instead.")] = None
    avoid: Avoid = False
    other: Annotated[
        str | None, o.label("Against some other consequence instead.", metavar="[WHAT]")
    ] = None

    def defend(self, table: Table, who: str, defence: Defence) -> Reply:
        o.only_one(harm=self.harm, other=self.other)
        if self.harm is not None:
            return table.play(rules.soften, who, defence, self.harm, self.avoid)
        if self.other is None:
            character = table.load().who(who)
            if harm := fresh_harm(character, isinstance(defence, Resistance)):
                return table.play(rules.soften, who, defence, harm.name, self.avoid)
            if character.pending_harm:
                return table.play(rules.stop_pending, who, defence)
        return table.play(rules.stop_other, who, defence, self.other or "")


@command(
    "resist",
    f"who=who|hurt resist {o.THROW} attribute=attribute? harm=their_harm? harm?",
    "who resist~ attribute=attribute rolled=faces",
    "who=who|hurt resist rolled=resisted_for attribute=attribute? take? roll?",
    menu=menu.IN_A_SCORE,
    phone="Resist",
)
def resist(
    table: Table,
    who: o.Who,
    how: Resisting,
    against: Against,
    faces: Annotated[Words, argument("[DICE]...", "What they rolled, as --rolled.")] = None,
) -> Reply:
    """Make a resistance roll, for stress.

    It lowers harm that you have just given, or else stops pending harm. With neither, it pays
    for some other consequence.

    bstprep resist delvin 5 2
    bstprep resist delvin --harm ribs --attribute resolve
    """
    if faces:
        how = replace(how, rolled=" ".join([how.rolled or "", *faces]))
    return against.defend(table, who, how.resistance(table))


@command(
    "armor",
    "who=who|hurt armor box=box? harm=their_harm? harm? use?",
    "who=hurt box=box %sure",
    "who=who|hurt take > armor %sure",
    menu=menu.IN_A_SCORE,
    phone="Use armor",
)
def armor(
    table: Table,
    who: o.Who,
    against: Against,
    box: Annotated[
        Armor | None, o.one_of(ARMORS, "[BOX]", "armor, heavy or special; else the next free.")
    ] = None,
) -> Reply:
    """Mark an armor box, which does what a resistance roll would.

    bstprep armor delvin
    bstprep armor ash heavy --other "the falling beam"
    """
    return against.defend(table, who, Armoring(box))


@command(
    "take",
    "who=who|hurt suffer words=text? harm? @pending",
    "who=who|hurt harm words=text take? @pending",
    menu=menu.IN_A_SCORE,
    phone="Take it",
)
def take(
    table: Table,
    who: o.Who,
    name: Annotated[str, flag("TEXT", "What the harm is.")] = "",
    every: Annotated[bool, switch("Take all that is pending.", "--all")] = False,
    words: Annotated[Words, argument("[NAME]...", "What the harm is, as --name.")] = None,
) -> Reply:
    """Accept pending harm, at level 1 or wherever there is room.

    bstprep take delvin Split lip
    """
    name = typed.label(" ".join([name, *(words or ())]))
    reply = table.play(rules.take, who, name, every)
    if name or every:
        return reply
    from bstprep.app.prep.harm_names import offer_names

    return offer_names(table, who, reply)


@command(
    "protect",
    "by=who > protect > who=patient|hurt",
    "who=who|hurt protect by=agent",
    "protect > by=who who=hurt",
    menu=menu.IN_A_SCORE,
)
def protect(
    table: Table,
    who: o.Who,
    by: Annotated[str, flag("WHO", "The protector.")],
    waive: o.Waive = False,
    trauma: o.TraumaWord = "",
) -> Reply:
    """Pass someone's pending harm to an ally, who may resist it.

    bstprep protect delvin --by ash
    """
    return table.play(rules.protect, who, by, waive, trauma)


@command(
    "harm",
    "who=people|each_of_them harm level=harm_level > name=name? take? new?",
    "who=people level=stated_level name=name take?",
    "_=who > harm|attack > who level=harm_level name=name? %sure",
    "who harm level='1' name=name take? @!pending %sure",
    "who take harm~ level=harm_level name=name",
    menu=menu.IN_A_SCORE,
)
def give_harm(
    table: Table,
    who: o.Who,
    level: Annotated[int, argument("LEVEL", "From 1 to 4.", min=1, max=4)],
    how: Resisting,
    name: Annotated[Words, argument("[NAME]", "What it is.")] = None,
    resisted: Annotated[bool, switch("Resist it down a level.", "--resist")] = False,
    armored: Annotated[
        list[Armor] | None,
        o.choice(ARMORS, "box", "Armor it down a level.", "--armor", "--armour", bare=True),
    ] = None,
    avoid: Avoid = False,
) -> Reply:
    """Give harm directly.

    bstprep harm ash 2 "Stabbed thigh"
    bstprep harm ash 3 Burned --armor --resist --rolled 6,1
    """
    defences: list[Defence] = [Armoring(box or None) for box in armored or ()]
    resistance = how.resistance(table)
    is_implied = how.attribute or how.waive or how.protecting
    if resisted or is_implied or resistance.dice.stated or resistance.dice.extra:
        defences.append(resistance)
    if avoid and not defences:
        raise Malformed("--avoid needs --resist or --armor with it.")
    called = typed.name_of(" ".join(name or ["Hurt"]))
    return table.play(rules.give_harm, who, level, called, tuple(defences), avoid)


@command(
    "treat", "who=people|all_of_them treat name=a_harm? harm? wound? take?", menu=menu.IN_A_SCORE
)
def treat(
    table: Table, who: o.WhoOrAll, name: Annotated[str, argument("[HARM]", "Only this harm.")] = ""
) -> Reply:
    """Mark harm and wounds as treated, so that time can heal them.

    bstprep treat ash
    """
    return table.play(rules.treat, who, name)


@command(
    "stress",
    "who=people|all_of_them stress amount=amount take? push?",
    "who=people stress~ amount=amount take?",
    "who=people recover stress amount=fewer",
    "who lead amount=n outcome stress? an_action? roll? %sure",
    "who trauma_out amount='99' trauma=name? key? take?",
    menu=menu.IN_A_SCORE,
)
def stress(
    table: Table,
    who: o.WhoOrAll,
    amount: Annotated[int, argument("N", "A negative number clears stress.", min=-99, max=99)],
    trauma: o.TraumaWord = "",
) -> Reply:
    """Mark or clear stress. The last box is a trauma.

    bstprep stress ash 2
    bstprep stress delvin -1
    """
    return table.play(rules.add_stress, who, amount, trauma)


@command("push", "who=people push a_die? take?")
def push(table: Table, who: o.Who) -> Reply:
    """Mark the stress for a push."""
    return table.play(pay_for_move, who, "push")


@command(
    "assist",
    "who > assist > _=patient? roll? a_die? take?",
    "assist who=agent _=patient?",
    "who ^assist %sure",
)
def assist(table: Table, who: o.Who) -> Reply:
    """Mark the stress for helping an ally."""
    return table.play(pay_for_move, who, "assist")
