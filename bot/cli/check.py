from argparse import Namespace

from bot.cli.naming import named_game
from bot.designers.check import check
from bot.designers.contract import Breach
from games.core.errors import Refusal

NOT_CHECKED = """Without the game's help, this cannot check:
- that its rules are the ones that you meant, or any position that random play did not reach
- secrets other than the hands as they are dealt, such as the order of a deck or a face-down move
- that an imagined state holds the right cards
An inspector, as in the test that `cardhall new` writes, covers the last two."""


class BrokenContract(Refusal):
    pass


def main(arguments: Namespace) -> None:
    box = named_game(arguments.game)
    try:
        games = check(box)
    except Breach as breach:
        story = (f"{box.name} breaks a rule: {breach.rule}", breach.detail, *getattr(breach, "__notes__", ()))
        raise BrokenContract("\n".join(story)) from None
    print(f"{box.name} kept the contract in {games} games, under every option that it offers.\n")
    print(NOT_CHECKED)
