import shlex

from bstprep.app.console import Console
from bstprep.cli.shell import Shell
from bstprep.commands import long_form


class Typist(Console):
    """A GM at a terminal, who types these answers."""

    can_ask = follows_up = True

    def __init__(self, *answers):
        self.answers, self.prompts = list(answers), []

    def ask(self, question):
        self.prompts.append(question.prompt)
        return question.read(self.answers.pop(0))


def typed(line, *answers):
    """Run a command at a terminal, and show its reply. Every answer must be asked for."""
    shell = Shell(None, as_json=False, has_flags=False)
    shell.table.console = typist = Typist(*answers)
    shell.run(long_form.parse(shlex.split(line)))
    assert not typist.answers
    return typist
