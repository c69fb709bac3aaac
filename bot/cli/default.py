from argparse import Namespace

from bot.cli import playground, run
from bot.settings import load_settings


def main(arguments: Namespace) -> None:
    if load_settings().discord_token:
        run.main(arguments)
    else:
        print("DISCORD_TOKEN is not set, so this is the playground: the real bot on a simulated Discord.")
        playground.main(Namespace(port=None, no_browser=False))
