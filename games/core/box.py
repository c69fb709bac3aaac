"""A game's box: everything that the bot needs to host it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from games.core.coach import Coach
from games.core.errors import BadPlayerCount
from games.core.game import Game, Move, Seat, State, View
from games.core.language import _, ngettext
from games.core.lesson import Exercise
from games.core.options import GameOptions, Preset
from games.core.scene import Example, Path, Scene, Variant
from games.core.strategy import Strategy


@dataclass(frozen=True)
class DailyTerms:
    """A short game against computers, in which the first seat moves first.

    `options` are as they are typed. `scores` reads each seat's so far from a view, and more is better.
    The game's `normal` must make the same move on every machine, given the same chance.
    """

    computers: int
    options: Mapping[str, str]
    scores: Callable[[Any], Sequence[int]]


@dataclass(frozen=True, eq=False)
class Box(Generic[State, View, Move]):
    """`present` takes a view, its legal moves, and the steps of a move that have been picked so far.

    `package` holds the game's `rules.md`. `version` rises when stored moves would replay differently.
    `blurb`, `score_name` and `pitch` are marked with `N_`.

    pitch, minutes: for a menu, a line of at most 60 characters, and how long a game usually takes.
    suited: options that suit a number of seats, as they are typed. A host's own choice goes first.
    event_options: the options that an event starts from, as they are typed. They suit a short round.
    tell_forced: a sentence for a move that was made for a seat, given the spectator's view before it.
        Where that would tell nothing, it is empty.
    turns_left: how many turns a seat has still to finish, in a game where that is known.
    shortcut: the next ordinary move of the shortcut with this code, or None when it has done.
    variant: what the short rules say differently under these options.
    line_up: the moves that a seat may choose before its turn, by code, with what each would now cost it.
        Each is a step of the scene's `ahead`. On the seat's turn it gives what they cost after all.
    lesson: what `Learn` plays.
    coach: puts moves and reasons into words. Without it, hints and reviews name the buttons.
    """

    id: str
    name: str
    emoji: str
    blurb: str
    score_name: str
    players: range
    version: int
    package: str
    options: type[GameOptions]
    rules: Game[Any, State, View, Move]
    present: Callable[[View, Sequence[Move], Path], Scene]
    example: Callable[[], Example]
    strategy: Strategy[State, View, Move]
    presets: tuple[Preset, ...] = ()
    tell_forced: Callable[[View, Seat, Move], str] | None = None
    shortcut: Callable[[str, View, Sequence[Move]], Move | None] | None = None
    turns_left: Callable[[View, Seat], int] | None = None
    event_options: Mapping[str, str] = field(default_factory=dict)
    daily: DailyTerms | None = None
    variant: Callable[[Any], Variant] | None = None
    line_up: Callable[[View], Mapping[str, int]] | None = None
    pitch: str = ""
    minutes: int = 0
    suited: Callable[[int], Mapping[str, str]] | None = None
    lesson: tuple[Exercise, ...] = ()
    coach: Coach[View, Move] | None = None

    @property
    def player_range(self) -> str:
        fewest, most = self.players[0], self.players[-1]
        if fewest == most:
            return ngettext("{n} player", "{n} players", most)
        return ngettext("{fewest}–{n} player", "{fewest}–{n} players", most, fewest=fewest)

    def check_players(self, players: int) -> None:
        if players not in self.players:
            raise BadPlayerCount(
                _(
                    "{game} takes {players}, not {number}.",
                    game=self.name,
                    players=self.player_range,
                    number=players,
                )
            )


AnyBox = Box[Any, Any, Any]
