from typing import NamedTuple

from bot.ui.screen import Button


class Framing(NamedTuple):
    """What a table's screens say because of where it came from. Whatever is empty is said as usual.

    `points` has what each seat of a finished table won for its event.
    """

    title: str = ""
    number: str = ""
    welcome: str = ""
    cost_of_leaving: str = ""
    after_leaving: str = ""
    after_closing: str = ""
    points: tuple[str, ...] = ()
    instead_of_a_rematch: Button | None = None
