"""Who placed where, once those who forfeit are put last. A stored result calls them leavers."""

import math
from enum import Enum, auto

from bot.table import Player, Result, Table, Verdict
from games.core.game import Seat, places_by

OPENING_TURNS = 3
TURNS_THAT_MAY_BE_MISSED = 2


class Forfeit(Enum):
    LEFT = auto()
    AWAY = auto()
    MISSED_TURNS = auto()


class Peril(Enum):
    """How near the stand-in's share of someone's turns is to costing them their place."""

    NONE = auto()
    NEXT_MISS = auto()
    OVER = auto()
    CERTAIN = auto()


def forfeit(table: Table, seat: Seat) -> Forfeit | None:
    """Why a finished table put this seat last."""
    player = table.players[seat]
    if not table.results[seat].leaver:
        return None
    return Forfeit.LEFT if player.left else Forfeit.AWAY if player.away else Forfeit.MISSED_TURNS


def peril(table: Table, seat: Seat) -> Peril:
    player, turns_left = table.players[seat], table.box.turns_left
    missed, turns = player.stand_in_turns, player.turns
    if not missed:
        return Peril.NONE
    to_come = turns_left(table.play.view(seat), seat) if turns_left else None
    if to_come is not None and _missed_too_many(missed, turns + to_come):
        return Peril.CERTAIN
    if to_come is None and missed > TURNS_THAT_MAY_BE_MISSED and _missed_too_many(missed, turns):
        return Peril.OVER
    if to_come != 0 and _missed_too_many(missed + 1, turns + (to_come or 1)):
        return Peril.NEXT_MISS
    return Peril.NONE


def has_gone(player: Player) -> bool:
    """Away for longer than the last turns of a game may be missed."""
    return player.left or player.missed_in_a_row > TURNS_THAT_MAY_BE_MISSED


def left_in_the_opening(player: Player, result: Result) -> bool:
    return result.leaver and player.turns - player.stand_in_turns < OPENING_TURNS


def placings(table: Table) -> tuple[Result, ...]:
    """The first to go places last. One who only let the stand-in play too often went last of all."""
    outcome = table.play.outcome
    leavers = [_is_leaver(table, player) for player in table.players]
    places = places_by(
        [
            (
                not leaver,
                _time_of_going(table, player) if leaver else (),
                -outcome.places[seat] if outcome else 0,
            )
            for seat, (player, leaver) in enumerate(zip(table.players, leavers, strict=True))
        ]
    )
    first = Verdict.WIN if places.count(1) == 1 else Verdict.DRAW
    return tuple(
        Result(
            place=place,
            score=outcome.scores[seat] if outcome else None,
            verdict=first if place == 1 and not leaver else Verdict.LOSS,
            leaver=leaver,
        )
        for seat, (place, leaver) in enumerate(zip(places, leavers, strict=True))
    )


def _is_leaver(table: Table, player: Player) -> bool:
    """Missed turns are judged over a whole game, so resigning cannot make a leaver of the opponent."""
    if table.resigned:
        return player.left
    played_out = table.play.outcome is not None
    return has_gone(player) or (played_out and _missed_too_many(player.stand_in_turns, player.turns))


def _missed_too_many(missed: int, turns: int) -> bool:
    return 0 < missed == turns or (missed > TURNS_THAT_MAY_BE_MISSED and 3 * missed > turns)


def _time_of_going(table: Table, player: Player) -> tuple[bool, float]:
    """In a game cut short, those who were only away might yet have returned, so they went after the rest."""
    cut_short = table.play.outcome is None
    return (
        cut_short and not player.left,
        math.inf if player.gone_at_revision is None else player.gone_at_revision,
    )
