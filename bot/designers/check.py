"""Holds a game to the contract, by seeded random play under each of its options."""

import hashlib
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib.resources import files
from itertools import cycle, islice
from typing import Any, NamedTuple

from bot.art.layout import render
from bot.designers.contract import Breach, Rule, expect
from bot.designers.fitting import check_picture, check_screen, lobby_of
from bot.designers.positions import Inspector, check_hands_are_secret, check_position, copied
from bot.runtime.workers import worker_pool
from bot.ui.screen import Menu, Screen
from bot.ui.screens.lessons.exercises import Sitting, exercise_screen
from bot.ui.screens.lessons.rules import rulebook_of, rules_screen
from bot.ui.screens.lobbies.games import game_item
from bot.ui.screens.lobbies.lobby import options_screen
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.table import table_screen
from games.core.box import AnyBox
from games.core.chance import Chance, FastChance
from games.core.errors import BadOption, Refusal
from games.core.game import MOST_MOVES, Seat
from games.core.options import GameOptions, spelled
from games.core.playthrough import Played, Playthrough
from games.registry import GAMES

GAMES_AS_USUAL = 12
POSITIONS_A_GAME = 6
OTHER_DEALS = 8
MOVES_SHOWN = 500


class Deal(NamedTuple):
    options: GameOptions
    players: int
    seed: bytes


def check(box: AnyBox, inspector: Inspector | None = None) -> int:
    """Raises `Breach` at the first fault, and otherwise says how many games it played."""
    with _naming_errors():
        check_pages(box)
        dealt = list(deals(box))
    ends = [check_game(box, deal, inspector) for deal in dealt]
    if GAMES.get(box.id) is box:
        _check_in_another_process(box, dealt, ends)
    return len(ends)


def option_values(box: AnyBox) -> dict[str, list[str]]:
    """Each value that the lobby offers, and the ends of each range."""
    values = {}
    for name, option in box.options.described().items():
        values[name] = [spelled(offer.value) for offer in option.offers]
        for limit in box.options.model_fields[name].metadata:
            for end in (getattr(limit, "ge", None), getattr(limit, "le", None)):
                with suppress(BadOption):
                    box.options().changed({name: str(end)})
                    if end is not None and str(end) not in values[name]:
                        values[name].append(str(end))
    return values


def deals(box: AnyBox) -> Iterator[Deal]:
    """Each number of players, and then each value: with the fewest, with the most, and among other values."""
    chance, values, usual = FastChance(box.id), option_values(box), box.options()

    def deal(typed: Mapping[str, str], players: int) -> Deal:
        return Deal(usual.changed(typed), players, hashlib.sha256(b"%d" % chance.below(1 << 48)).digest())

    for players in islice(cycle(box.players), GAMES_AS_USUAL):
        yield deal(box.suited(players) if box.suited else {}, players)
    singles = [{name: value} for name in values for value in values[name]]
    for typed in (*singles, *(preset.values for preset in box.presets), box.event_options):
        yield from (deal(typed, players) for players in sorted({box.players[0], box.players[-1]}))
        others = {name: chance.pick(values[name]) for name in values}
        # A game may refuse some values together.
        with suppress(BadOption):
            yield deal({**others, **typed}, chance.pick(box.players))


def check_pages(box: AnyBox) -> None:
    page = files(box.package).joinpath("rules.md")
    expect(page.is_file(), Rule.RULEBOOK, f"The package {box.package} has no such file.")
    _before, heading, credit = page.read_text("utf-8").rpartition("\n## Credit")
    expect(heading and credit.strip(), Rule.RULEBOOK, "Say there whose game it is.")
    check_picture(box.example().picture)
    render(box.example().picture)
    for number in range(len(rulebook_of(box).pages) + 1):
        check_screen(rules_screen(box, number))
    for number in range(len(box.lesson)):
        check_screen(exercise_screen(Sitting(box, number, "Learner"), Browsing(), full=True))


def check_game(box: AnyBox, deal: Deal, inspector: Inspector | None = None) -> Playthrough:
    """Plays it once to see that it ends, and again to look at a spread of its positions."""
    moves: list[Played] = []
    with _showing(deal, moves), _naming_errors():
        end = _play_at_random(replace(box, rules=_Watched(box.rules)), deal, moves)
        lobby = lobby_of(box, deal.options, deal.players)
        check_screen(table_screen(lobby, float))
        check_screen(Screen(Menu("", (game_item(box),))))
        check_screen(options_screen(lobby, 1, stakes=True))
        check_screen(rules_screen(box, 0, options=deal.options))
        moves.clear()
        position = start = Playthrough.deal(box, *deal)
        others = [
            Playthrough.deal(box, *deal._replace(seed=bytes([each]) * 32)) for each in range(OTHER_DEALS)
        ]
        check_hands_are_secret(position, others)
        every, last = max(1, len(end.moves) // POSITIONS_A_GAME), len(end.moves) - 1
        for step, move in enumerate(end.moves):
            if step % every == 0 or step == last or (len(position.to_move) > 1 and last - step < 6):
                check_position(position, deal.options, inspector)
            moves.append(move)
            position = position.play(*move)
        check_position(position, deal.options, inspector)
        if inspector:
            whole = inspector.cards(position.state) == inspector.cards(start.state)
            expect(whole, Rule.ENDS, "It ends with other cards than it began with.")
    return position


def _play_at_random(box: AnyBox, deal: Deal, moves: list[Played]) -> Playthrough:
    chance, position = FastChance(deal.seed.hex()), Playthrough.deal(box, *deal)
    dealt = copied(position.state)
    expect(Playthrough.deal(box, *deal).state == dealt, Rule.REPLAYS, "Two deals from one seed differ.")
    while position.to_move:
        expect(position.outcome is None, Rule.ENDS, "There is an outcome while a seat is still to move.")
        seat = chance.pick(position.to_move)
        expect(position.legal(seat), Rule.TURNS, f"Seat {seat} is to move, and has no move.")
        moves.append(Played(seat, chance.pick(list(position.legal(seat)))))
        before, position = position, position.play(*moves[-1])
        again = before.play(*moves[-1]).state
        expect(again == position.state, Rule.REPLAYS, "The last move has two results. Use only `chance`.")
        same_turn = position.turn == before.turn and set(position.to_move) <= set(before.to_move)
        expect(same_turn or position.turn > before.turn, Rule.TURNS, "`turn` did not rise at the last move.")
    outcome = position.outcome
    if outcome is None:
        raise Breach(Rule.ENDS, "Nobody is to move, and there is no outcome.")
    whole = len(outcome.places) == len(outcome.scores) == deal.players
    expect(whole and outcome.winners and outcome.reason, Rule.ENDS, f"{outcome} is not whole.")
    return position


class _Watched:
    """A game's rules, with an eye on every move, since `Playthrough` makes the forced ones unseen."""

    def __init__(self, rules: Any) -> None:
        self._rules, self._plays = rules, 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._rules, name)

    def play(self, state: Any, seat: Seat, move: Any, chance: Chance) -> Any:
        self._plays += 1
        # Each move is made twice.
        expect(self._plays <= 2 * MOST_MOVES, Rule.ENDS, f"Random play went on for {MOST_MOVES:,} moves.")
        before = copied(state)
        after = self._rules.play(state, seat, move, chance)
        expect(state == before, Rule.UNCHANGED, "`play` changes the state that it is given.")
        return after


def _check_in_another_process(box: AnyBox, dealt: list[Deal], ends: list[Playthrough]) -> None:
    """A restart replays every table, and Python orders a set of strings differently in each process."""
    with worker_pool(1) as pool:
        for deal, end in zip(dealt, ends, strict=True):
            with _showing(deal, list(end.moves)), _naming_errors():
                same = pool.submit(_replays_to, box.id, deal, end.moves, end.state).result()
                expect(same, Rule.REPLAYS, "Another process gets another game. Sort a set before you use it.")


def _replays_to(game: str, deal: Deal, moves: tuple[Played, ...], state: Any) -> bool:
    with suppress(Refusal):
        return bool(Playthrough.deal(GAMES[game], *deal, moves).state == state)
    return False


@contextmanager
def _naming_errors() -> Iterator[None]:
    try:
        yield
    except Breach:
        raise
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"in `{place.name}`, at line {place.lineno} of {place.filename}"
        raise Breach(Rule.RUNS, f"{type(error).__name__} {where}: {error}") from error


@contextmanager
def _showing(deal: Deal, moves: list[Played]) -> Iterator[None]:
    try:
        yield
    except Breach as breach:
        options = " ".join(f"{name}={spelled(value)}" for name, value in deal.options)
        shown = " ".join(f"{seat}:{code}" for seat, code in moves[:MOVES_SHOWN])
        breach.add_note(f"Players: {deal.players}\nOptions: {options or 'none'}\nSeed: {deal.seed.hex()}")
        breach.add_note(f"Moves: {shown or 'none'}{' …' if len(moves) > MOVES_SHOWN else ''}")
        raise
