import random

from bstprep.app.asking import Stopped
from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.play.line_runner import LineRunner, Said
from tests.cli.typist import Typist


def new(line, ask):
    LineRunner(Table(Game()), random.Random(1)).enter(Said(line), ask)
    return Game().load()


def test_a_crew_is_set_up_by_answering(gm):
    people = ["Vex, Cutter, skirmish 2 command 1", "old tam whisper attune 2", "Moth"]
    campaign = new("new", Typist("The Rooks: Mk 2", "both", *people, "", "").ask)
    vex, tam, moth = campaign.characters
    assert (campaign.name, campaign.crew.name) == ("The Rooks Mk 2", "The Rooks: Mk 2")
    assert (campaign.crew.heat, campaign.crew.rep, campaign.crew.coin) == (0, 0, None)
    assert (vex.playbook, vex.actions.skirmish, vex.actions.command) == ("Cutter", 2, 1)
    assert (tam.name, tam.playbook, moth.name) == ("Old Tam", "Whisper", "Moth")
    # Skirmish is Power and attune is Cunning. A tie goes to Power, then Technique.
    assert (vex.approaches.power, vex.approaches.technique) == (3, 2)
    assert (tam.approaches.cunning, tam.approaches.power) == (3, 2)


def test_every_question_can_be_skipped(gm):
    campaign = new("new Gallows", Typist("", "", "", "no").ask)
    assert (campaign.name, campaign.characters, campaign.crew.heat) == ("Gallows", [], None)


def test_stopping_keeps_the_answers_so_far(gm):
    typist = Typist("Rooks", "", "Vex")

    def ask(question):
        if not typist.answers:
            raise Stopped
        return typist.ask(question)

    campaign = new("new", ask)
    assert [who.name for who in campaign.characters] == ["Vex"] and campaign.crew.heat == 0


def test_a_script_is_asked_nothing(gm):
    assert "name" in gm.refused("new", 2)
    assert gm("new Gallows").endswith("Next: bstprep pc add NAME\n")
    assert gm.json()["crew"]["heat"] is None
