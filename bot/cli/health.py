from argparse import Namespace

from bot.runtime import health
from bot.settings import load_settings
from games.core.errors import Refusal


class Unhealthy(Refusal):
    pass


def main(arguments: Namespace) -> None:
    if not health.is_beating(health.place_of(load_settings())):
        raise Unhealthy("The bot is not running, not connected to Discord, or cannot write to its database.")
    print("The bot is serving.")
