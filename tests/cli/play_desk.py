from bstprep.cli.context import Desk


class PlayDesk(Desk):
    """A desk inside `play`, at which the GM types these answers."""

    can_ask = True

    def __init__(self, *answers):
        super().__init__("test", None, False)
        self.in_play, self.answers = True, list(answers)

    def ask(self, question):
        return question.read(self.answers.pop(0))
