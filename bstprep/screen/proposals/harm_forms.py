"""The answers to pending harm, from a phone."""

from bstprep.app.recording import Move
from bstprep.model.wording import counted
from bstprep.model.words import ARMORS, ATTRIBUTES, word
from bstprep.rules import harm
from bstprep.rules.defences import USUAL_ATTRIBUTE, answers, armor_for_blows
from bstprep.rules.dice import Dice
from bstprep.rules.resisting import Armoring, Resistance
from bstprep.screen.proposals.form import Field, Form, Option, Picks, as_typed, pool_field, text


class ResistForm(Form):
    key = "resist"
    title = "Resist"
    command = "resist"
    event = "resisted"
    about = "It costs 6 stress, less the die that counts. A critical clears 1 stress."

    def fields(self, picks: Picks) -> list[Field]:
        if not self.who.has_actions:
            return [pool_field()]
        options = [
            Option(each, each.title(), counted(self.who.attribute(each), "die", "dice"))
            for each in ATTRIBUTES
        ]
        return [Field("attribute", "With", options, usual=USUAL_ATTRIBUTE)]

    def move(self, picks: Picks, dice: Dice) -> Move:
        return Move.of(harm.stop_pending, self.name, Resistance(dice, picks.get("attribute", "")))

    def line(self, picks: Picks, dice: str) -> list[str]:
        return ["resist", as_typed(self.name), dice, picks.get("attribute", "")]

    def words(self, picks: Picks) -> str:
        using = f" with {picks['attribute'].title()}" if "attribute" in picks else ""
        return f"{self.name} resists the harm{using}."


class ArmorForm(Form):
    key = "armor"
    title = "Use armor"
    command = "armor"

    def is_offered(self) -> bool:
        return "armor" in answers(self.campaign, self.who)

    def fields(self, picks: Picks) -> list[Field]:
        boxes = armor_for_blows(self.campaign, self.who)
        return [Field("box", "Box", [Option(box, box.title()) for box in boxes])]

    def move(self, picks: Picks, dice: Dice) -> Move:
        return Move.of(harm.stop_pending, self.name, Armoring(word(picks["box"], ARMORS, "box")))

    def line(self, picks: Picks, dice: str) -> list[str]:
        return ["armor", as_typed(self.name), picks["box"]]

    def words(self, picks: Picks) -> str:
        box = "" if picks["box"] == "armor" else f"{picks['box']} "
        return f"{self.name} stops the harm with {box}armor."


class TakeForm(Form):
    key = "take"
    title = "Take it"
    command = "take"

    def fields(self, picks: Picks) -> list[Field]:
        return [text("name", "What is the harm?")]

    def move(self, picks: Picks, dice: Dice) -> Move:
        return Move.of(harm.take, self.name, picks["name"])

    def line(self, picks: Picks, dice: str) -> list[str]:
        return ["take", as_typed(self.name), picks["name"] and as_typed(picks["name"])]

    def words(self, picks: Picks) -> str:
        name = f": {picks['name']}" if picks["name"] else ""
        return f"{self.name} takes the harm{name}."
