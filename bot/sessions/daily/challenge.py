"""A day's table, and how a game at it is measured."""

from itertools import pairwise

from bot.storage.daily import Day
from bot.table import Player, Table
from games.computer.levels import Level
from games.core.box import AnyBox, DailyTerms
from games.core.options import GameOptions
from games.core.playthrough import Playthrough
from games.registry import find_game

SEAT = 0


def terms_of(box: AnyBox) -> DailyTerms:
    assert box.daily is not None, "the game offers no daily"
    return box.daily


def options_of(box: AnyBox) -> GameOptions:
    return box.options().changed(terms_of(box).options)


def players_with(person: Player, box: AnyBox) -> tuple[Player, ...]:
    return (person, *[Player(level=Level.NORMAL)] * terms_of(box).computers)


def dealt(day: Day) -> Playthrough:
    box = find_game(day.game)
    return Playthrough.deal(box, options_of(box), 1 + terms_of(box).computers, day.seed)


def lead(play: Playthrough) -> int:
    """Over the best computer, as the scores stand."""
    own, *others = terms_of(play.box).scores(play.view(None))
    return own - max(others)


def swings(table: Table) -> list[int]:
    """How the lead changed with each of the person's moves and the replies to it."""
    play, leads = Playthrough.deal(table.box, table.options, len(table.players), table.play.seed), []
    for seat, code in table.play.moves:
        if seat == SEAT:
            leads.append(lead(play))
        play = play.play(seat, code)
    return [after - before for before, after in pairwise([*leads, lead(play)])]
