"""Recorded playthroughs pin each rules version. `python -m tests.games.recording GAME` records a new one."""

import hashlib
import json
import re
import sys
from itertools import product
from pathlib import Path

from bot.designers.check import option_values
from games.core.chance import FastChance
from games.core.playthrough import Playthrough
from games.registry import find_game
from tests.games.playing import inspector

CANDIDATES = 300
# Random play seldom lasts to the late endings, and sound play seldom makes the odd moves.
PERCENTS_AT_RANDOM = (100, 20, 0)


def path_of(box):
    return Path(__file__).parent / box.package.split(".")[-1] / f"playthroughs-v{box.version}.jsonl"


def recorded_text(box):
    """A version's file never changes, so a value that the lobby offers later is recorded in one beside it."""
    first = path_of(box)
    return "".join(path.read_text() for path in (first, *sorted(first.parent.glob(f"{first.stem}-*.jsonl"))))


def fingerprint(positions):
    """Changes if any seat's legal moves do, at any point."""
    legal = [[(seat, sorted(position.legal(seat))) for seat in position.to_move] for position in positions]
    return hashlib.sha256(json.dumps(legal).encode()).hexdigest()[:16]


def candidate(box, number):
    """Options as they are typed, each drawn by itself, and every position of a game with them."""
    seed = hashlib.sha256(f"{box.id} {number}".encode()).digest()
    chance = FastChance(seed.hex())
    typed = {name: chance.pick(values) for name, values in option_values(box).items()}
    at_random = chance.pick(PERCENTS_AT_RANDOM)
    positions = [Playthrough.deal(box, box.options().changed(typed), chance.pick(box.players), seed)]
    while (position := positions[-1]).to_move:
        seat = chance.pick(position.to_move)
        moves = box.rules.moves(position.state, seat)
        if chance.below(100) < at_random:
            move = chance.pick(moves)
        else:
            move = box.strategy.normal(position.view(seat), moves, chance)
        positions.append(position.play(seat, box.rules.code(move)))
    return typed, positions


def pinned_by(typed, positions):
    """The ending, each option value, and each kind of move under each option value."""
    end = positions[-1]
    kind_of = getattr(inspector(end.box), "kind_of", lambda move: "")
    kinds = {
        re.match("[a-z]*", code)[0] + kind_of(position.legal(seat)[code])
        for position, (seat, code) in zip(positions, end.moves, strict=False)
    }
    settings = {*typed.items(), ("players", end.players)}
    return {re.sub(r"\d+", "N", end.outcome.reason), *settings, *product(settings, kinds)}


def record(typed, positions):
    end = positions[-1]
    return {
        "options": typed,
        "players": end.players,
        "seed": end.seed.hex(),
        "places": end.outcome.places,
        "scores": end.outcome.scores,
        "legal": fingerprint(positions),
        "moves": " ".join(f"{seat}:{code}" for seat, code in end.moves),
    }


def recordings(box):
    """Only games that pin something new. Those with the fewest moves to a pin come first."""
    played = (candidate(box, number) for number in range(CANDIDATES))
    found = [(record(*game), pinned_by(*game)) for game in played]
    pinned = set()
    for recorded, pins in sorted(found, key=lambda pair: len(pair[0]["moves"]) / len(pair[1])):
        if not pins <= pinned:
            pinned |= pins
            yield recorded


if __name__ == "__main__":
    box = find_game(sys.argv[1])
    with path_of(box).open("x") as file:
        file.writelines(json.dumps(recorded) + "\n" for recorded in recordings(box))
