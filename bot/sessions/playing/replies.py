"""Computers' moves that follow from the seed and the moves so far, and from nothing else."""

import hashlib

from games.computer.levels import Level, choose
from games.core.chance import TableChance
from games.core.game import Seat
from games.core.playthrough import Playthrough


def fixed_move(play: Playthrough, seat: Seat, level: Level) -> str:
    """`hard` does its fixed work. The chance is a stream apart, so that it tells nothing of the cards."""
    chance = TableChance(hashlib.sha256(b"computers" + play.seed).digest(), len(play.moves))
    moves = list(play.legal(seat).values())
    return play.box.rules.code(choose(play.box, level, seat, play.view(seat), moves, chance))


def answered(play: Playthrough, seat: Seat) -> Playthrough:
    """After `normal` has moved for every other seat, until only this one is to move."""
    while others := [other for other in play.to_move if other != seat]:
        play = play.play(others[0], fixed_move(play, others[0], Level.NORMAL))
    return play
