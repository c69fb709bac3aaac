"""A table and those who sit at it, as immutable values."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from bot.sources import DailySource, Source, source_of
from games.computer.levels import Level
from games.core.box import AnyBox
from games.core.game import Seat
from games.core.options import GameOptions
from games.core.playthrough import Playthrough

MISSES_BEFORE_AWAY = 2
LONGEST_STAKE = 80
MOST_IN_A_LOBBY = 24
SEED_BYTES = 32
FORGOTTEN = "Forgotten player"


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"


class Closure(StrEnum):
    """Why a table ended with no result."""

    EMPTY = "empty"
    DECLINED = "declined"
    MERGED = "merged"
    IDLE = "idle"
    ADMIN = "admin"
    DELETED = "deleted"
    FAULT = "fault"
    DAY_OVER = "day-over"
    RESTORED = "restored"


class TurnClock(StrEnum):
    FAST = "fast"
    NORMAL = "normal"
    RELAXED = "relaxed"

    @property
    def seconds(self) -> int:
        return {"fast": 30, "normal": 120, "relaxed": 24 * 3600}[self]


class Verdict(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


class Unrated(StrEnum):
    """Why a person's result changed no rating."""

    ALONE = "alone"
    HINTED = "hinted"
    PAIR_LIMIT = "pair-limit"
    EARLY_LEAVER = "early-leaver"
    FORGOTTEN_RIVAL = "forgotten-rival"
    FRIENDLY = "friendly"
    DAILY = "daily"
    RESTORED = "restored"


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever made a request."""

    server_id: int
    user_id: int
    name: str


@dataclass(frozen=True, slots=True)
class Preferences:
    """What a person has chosen in `/settings`. With no `language`, they read in Discord's."""

    full_text: bool = False
    invitations: bool = True
    language: str = ""


@dataclass(frozen=True, slots=True)
class Player:
    """A computer has a level. A person has a user id, unless they asked to be forgotten.

    In a lobby, `agreed_at` is when a person last accepted the present terms, if they have, and `asked` means
    that the start waits for them to say that they are ready.

    `persona` picks a computer's name. Someone `silent` has pressed nothing since the deal or their last
    missed turn. `stood_in` means that a stand-in made their latest move. `lined_up` is the move that they
    chose while waiting, when it cost `lined_up_cost`.
    """

    user_id: int | None = None
    name: str = ""
    level: Level | None = None
    host: bool = False
    invited: bool = False
    newcomer: bool = False
    turns: int = 0
    stand_in_turns: int = 0
    missed_in_a_row: int = 0
    timed_out: bool = False
    left: bool = False
    gone_at_revision: int | None = None
    deadline: float | None = None
    agreed_at: float | None = None
    asked: bool = False
    unsearched_moves: int = 0
    persona: int | None = None
    silent: bool = False
    stood_in: bool = False
    lined_up: str = ""
    lined_up_cost: int = 0

    @property
    def is_person(self) -> bool:
        return self.level is None

    @property
    def level_played(self) -> Level | None:
        """A `hard` computer counts as `normal` once that has had to move for it."""
        return Level.NORMAL if self.unsearched_moves else self.level

    @property
    def away(self) -> bool:
        return self.missed_in_a_row >= MISSES_BEFORE_AWAY and not self.left

    @property
    def automatic(self) -> bool:
        """Whether a computer or a stand-in makes this seat's next move."""
        return not self.is_person or self.left or self.away or self.timed_out


@dataclass(frozen=True, slots=True)
class Absentee:
    """Someone with no seat: they said no, the host removed them, or they are waiting for the next game."""

    user_id: int
    name: str
    removed: bool = False
    waiting: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    """One seat's end. There is no score when the game was not played out.

    `net` and `board_place` are where this left them on the season's board of all games.
    """

    place: int
    score: int | None
    verdict: Verdict
    leaver: bool = False
    unrated: Unrated | None = None
    rating_before: int | None = None
    rating: int | None = None
    provisional: bool = False
    net: int | None = None
    board_place: int | None = None


@dataclass(frozen=True, slots=True)
class Table:
    """`touched` and the players' deadlines are in uptime, which stands still while the bot is down.

    A `reserved` lobby is for those whom it invited, and starts when they have all come.
    A `private` table has no public message. See `Specification` for `origin`.
    One that is `played_out` was finished by stand-ins, because its round had run out of time.
    A restore that takes moves back raises `first_decision`, so that no earlier button fits the table again.

    No latecomer may ask for the next game of one that is `invitation_only`. `split_from` is a lobby that was
    dealt as several tables, and kept its number for the first. With `fits_its_size`, the game's options suit
    the number of seats, since the host has not chosen those. A `new_game` is a rematch at another game.
    """

    id: int
    server_id: int
    channel_id: int
    box: AnyBox
    options: GameOptions
    clock: TurnClock
    players: tuple[Player, ...]
    stake: str = ""
    status: Status = Status.LOBBY
    closure: Closure | None = None
    rematch_of: int | None = None
    hinted: bool = False
    playthrough: Playthrough | None = None
    results: tuple[Result, ...] = ()
    revision: int = 0
    touched: float = 0
    reserved: bool = False
    absentees: tuple[Absentee, ...] = ()
    ready_checks: int = 0
    origin: str | None = None
    rated: bool = True
    private: bool = False
    played_out: bool = False
    first_decision: int = 0
    invitation_only: bool = False
    split_from: int | None = None
    fits_its_size: bool = False
    new_game: bool = False

    @property
    def live(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def play(self) -> Playthrough:
        assert self.playthrough is not None, "the table has not been dealt"
        return self.playthrough

    @property
    def people(self) -> dict[Seat, Player]:
        return {seat: player for seat, player in enumerate(self.players) if player.is_person}

    @property
    def present(self) -> set[int]:
        """The people who hold a seat now."""
        return {p.user_id for p in self.players if p.user_id and not p.invited and not p.left}

    @property
    def host(self) -> Player:
        return next(player for player in self.players if player.host)

    @property
    def invited(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.invited)

    @property
    def asked(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.asked)

    @property
    def declined(self) -> tuple[Absentee, ...]:
        return tuple(absentee for absentee in self.absentees if not (absentee.removed or absentee.waiting))

    @property
    def latecomers(self) -> tuple[Absentee, ...]:
        return tuple(absentee for absentee in self.absentees if absentee.waiting)

    @property
    def takes_latecomers(self) -> bool:
        return self.source.terms.chosen and not (self.invitation_only or self.private)

    @property
    def free_seats(self) -> int:
        """At one table, so it is below zero in a lobby that needs several."""
        return self.box.players[-1] - len(self.players)

    @property
    def options_to_deal(self) -> GameOptions:
        if not (self.fits_its_size and self.box.suited) or self.free_seats < 0:
            return self.options
        return self.options.changed(self.box.suited(len(self.players)))

    @property
    def is_rematch(self) -> bool:
        return bool(self.rematch_of) and not self.new_game

    @property
    def fingerprint(self) -> str:
        """Of what a guest agrees to, short enough for a button's id."""
        agreed = f"{self.options.model_dump_json()} {self.clock} {self.stake}"
        if self.friendly:
            agreed = f"friendly {agreed}"
        return hashlib.sha256(agreed.encode()).hexdigest()[:8]

    @property
    def source(self) -> Source:
        return source_of(self.origin)

    @property
    def daily(self) -> int | None:
        """The day whose daily this is, as the ordinal of its date."""
        return self.source.day if isinstance(self.source, DailySource) else None

    @property
    def keeps_others_waiting(self) -> bool:
        return self.source.terms.awaited and not self.private

    @property
    def hurries_the_silent(self) -> bool:
        """Whether someone who has wandered off would hold up a group that is playing now."""
        return len(self.players) > 2 and self.clock is not TurnClock.RELAXED

    @property
    def solitary(self) -> bool:
        """One person against computers, with nobody else waiting on the table or its result."""
        return len(self.people) == 1 and self.source.terms.hints and not self.keeps_others_waiting

    @property
    def friendly(self) -> bool:
        """Its lobby chose to play unrated, with hints for everyone."""
        return not self.rated and not self.restored and self.source.terms.chosen

    @property
    def resigned(self) -> bool:
        return len(self.players) == 2 and any(player.left for player in self.players)

    @property
    def to_move(self) -> tuple[Seat, ...]:
        return self.play.to_move if self.status is Status.PLAYING else ()

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """The people who are to move for themselves."""
        return tuple(seat for seat in self.to_move if not self.players[seat].automatic)

    @property
    def restored(self) -> bool:
        """Whether it was taken back to a backup's position, so that its players may know what is to come."""
        return self.first_decision > 0

    @property
    def as_dealt(self) -> "Table":
        """With nobody yet gone or late, for showing an earlier position."""
        return replace(
            self, players=tuple(Player(p.user_id, p.name, p.level, persona=p.persona) for p in self.players)
        )

    def persona(self, seat: Seat) -> int:
        """A computer that was given none is known by its place among the table's computers."""
        given = self.players[seat].persona
        return sum(not player.is_person for player in self.players[:seat]) if given is None else given

    def decision(self, seat: Seat) -> int:
        """The number that the buttons of the seat's next move carry."""
        return self.first_decision + self.play.decision(seat)

    def costs_ahead(self, seat: Seat) -> Mapping[str, int]:
        """The moves that the seat may line up, with what each would cost now."""
        line_up = self.box.line_up
        return line_up(self.play.view(seat)) if line_up and not self.players[seat].automatic else {}

    def had_stand_in(self, seat: Seat) -> bool:
        player = self.players[seat]
        return bool(player.stand_in_turns) or player.timed_out or self.played_out

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat, player in enumerate(self.players) if player.user_id == user_id), None)

    def with_player(self, seat: Seat, **changes: Any) -> "Table":
        player = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))


def seed_hash(seed: bytes) -> str:
    """What a table shows of its seed: enough to check a replay, and nothing of the cards."""
    return hashlib.sha256(seed).hexdigest()[:16]
