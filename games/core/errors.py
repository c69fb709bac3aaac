from games.core.language import _


class Refusal(Exception):
    """A request that cannot be met. Its text is the sentence that the person will read."""


class MisreadInput(Refusal):
    """Its sentence quotes what the person typed."""


class UnknownGame(MisreadInput):
    pass


class UnknownLevel(MisreadInput):
    pass


class BadOption(MisreadInput):
    pass


class BadPlayerCount(Refusal):
    pass


class OffTurn(Refusal):
    def __init__(self) -> None:
        super().__init__(_("It is not your turn."))


class IllegalMove(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That move is not allowed here. Choose one of the moves in your hand."))


class Endless(Refusal):
    """Only a command's user reads this, so it is not translated."""

    def __str__(self) -> str:
        return "A game of {} had not ended after {:,} moves.".format(*self.args)
