from collections.abc import Sequence
from typing import NamedTuple

from games.core.chance import Chance
from games.core.game import Outcome, Seat, places_by
from games.core.language import _
from games.sword_shield.options import SwordShieldOptions
from games.sword_shield.rules.battle import Battle, muster
from games.sword_shield.rules.board import laid_out
from games.sword_shield.rules.cards import DECK
from games.sword_shield.rules.claiming import Claiming
from games.sword_shield.rules.moves import Attack, Move, Trade, path

# Enough for a turn of twelve exchanges, and then a long battle of forced moves.
LOG_LENGTH = 40


class MadeMove(NamedTuple):
    """A move and the position that it was made in, from which all that it did follows."""

    turn: int
    before: Claiming | Battle
    move: Move


class State(NamedTuple):
    """A lesson shows only a `corner` of the grid, so many cells wide, and not what each move would gain."""

    options: SwordShieldOptions
    turn: int
    claiming: Claiming
    battle: Battle | None = None
    log: tuple[MadeMove, ...] = ()
    corner: int | None = None

    @property
    def phase(self) -> Claiming | Battle:
        return self.battle or self.claiming


class View(NamedTuple):
    """Nothing is hidden, so everyone may know the whole state."""

    seat: Seat | None
    state: State


class SwordShield:
    def deal(self, options: SwordShieldOptions, players: int, chance: Chance) -> State:
        *grid, a, b, c, d = chance.shuffled(DECK)
        hands = (min(a, b), max(a, b)), (min(c, d), max(c, d))
        return State(options, 0, Claiming(laid_out(grid), hands, options.turns))

    def to_move(self, state: State) -> tuple[Seat, ...]:
        phase = state.phase
        return () if phase.over else (phase.mover,)

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        return state.phase.moves() if seat in self.to_move(state) else ()

    def play(self, state: State, seat: Seat, move: Move, chance: Chance) -> State:
        options, turn, claiming, battle, log, corner = state
        log = (*log[1 - LOG_LENGTH :], MadeMove(turn, state.phase, move))
        if battle:
            assert not isinstance(move, Trade)
            return State(options, turn + 1, claiming, battle.after(move), log, corner)
        assert not isinstance(move, Attack)
        claiming = claiming.after(move)
        if claiming.over and options.battle:
            battle = muster(claiming.board, options.skills)
        return State(options, turn if claiming.exchanges else turn + 1, claiming, battle, log, corner)

    def view(self, state: State, seat: Seat | None) -> View:
        return View(seat, state)

    def outcome(self, state: State) -> Outcome | None:
        if not state.phase.over:
            return None
        domains = state.claiming.board.tally()
        if not state.battle:
            reason = (
                _("Level on domains.") if domains[0] == domains[1] else _("The side with more domains wins.")
            )
            return Outcome(places_by(domains), domains, reason, _("domains"))
        survivors = state.battle.survivors
        if survivors[0] != survivors[1]:
            reason = _("The side with more survivors wins.")
        elif domains[0] != domains[1]:
            reason = _("Level on survivors, so more domains decided it.")
        else:
            reason = _("Level on survivors and on domains.")
        return Outcome(
            places_by(list(zip(survivors, domains, strict=True))), survivors, reason, _("survivors")
        )

    def imagine(self, view: View, chance: Chance) -> State:
        return view.state

    def code(self, move: Move) -> str:
        return ".".join(path(move))

    def turn(self, state: State) -> int:
        return state.turn

    def forced(self, state: State, seat: Seat) -> bool:
        return len(self.moves(state, seat)) == 1
