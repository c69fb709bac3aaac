"""What people do at a table in play."""

from contextlib import suppress
from dataclasses import replace

from bot.runtime.clock import Uptime
from bot.sessions import refusals
from bot.sessions.playing import replies
from bot.sessions.playing.computers import Computers
from bot.sessions.tables import Tables, turns
from bot.table import Person, Status, Table
from games.core.errors import IllegalMove, Refusal
from games.core.game import Seat
from games.core.playthrough import Playthrough
from games.core.scene import Path, code_of, path_of


class Play:
    def __init__(self, tables: Tables, computers: Computers, uptime: Uptime) -> None:
        self._tables = tables
        self._computers = computers
        self._uptime = uptime

    async def step(self, table_id: int, person: Person, decision: int, path: Path) -> Path:
        """Plays the move or shortcut that `path` names, or returns `path` if it is on the way to one."""
        async with self._tables.locked(table_id, person.server_id) as table:
            seat = turns.mover(table, person.user_id, decision)
            codes = moves_named(table.play, seat, path)
            if not codes:
                return path
            moved = table
            for code in codes:
                moved = turns.play(moved, seat, code, self._uptime.now_at(table))
            if table.source.terms.fixed_replies:
                # In the one commit, so that no crash or load can come between a move and its replies.
                moved = replace(moved, playthrough=replies.answered(moved.play, seat))
                moved = turns.settled(moved, self._uptime.now_at(table))
            await self._tables.save(table, moved)
            return ()

    async def line_up(
        self, table_id: int, person: Person, decision: int, code: str = "", cost: int = 0
    ) -> None:
        """`cost` is what the move was shown to cost. With no code, whatever was lined up is taken back."""
        async with self._tables.locked(table_id, person.server_id) as table:
            seat = turns.seat_of(table, person.user_id)
            if table.players[seat].automatic:
                raise refusals.StandInPlaying
            if decision != table.decision(seat):
                raise refusals.StaleMove if code else refusals.AlreadyPlayed
            changed = turns.line_up(table, seat, code, cost, self._uptime.now_at(table))
            await (self._tables.save_unseen if changed.play is table.play else self._tables.save)(
                table, changed
            )

    async def notice_press(self, table_id: int, person: Person) -> None:
        """Whatever else comes of the press, it shows that they have not wandered off."""
        with suppress(Refusal):
            table = await self._tables.get(table_id, person.server_id)
            if not table.players[turns.seat_of(table, person.user_id)].silent:
                return
            async with self._tables.locked(table_id) as table:
                seat = turns.seat_of(table, person.user_id)
                shows = table.players[seat].deadline is not None
                await (self._tables.save if shows else self._tables.save_unseen)(
                    table, turns.heard_from(table, seat)
                )

    async def hint(self, table_id: int, person: Person, decision: int) -> str:
        """The code of a good move. Unless it is friendly, the table is marked before the hint is given."""
        table = await self._tables.get(table_id, person.server_id)
        seat = turns.mover(table, person.user_id, decision)
        if not (table.solitary or table.friendly):
            raise refusals.NoHints if table.source.terms.hints else refusals.NoHintsInTheDaily
        code = await self._computers.hint(table.play, seat, person.user_id)
        async with self._tables.locked(table_id) as table:
            turns.mover(table, person.user_id, decision)
            if not (table.hinted or table.friendly):
                await self._tables.save(table, replace(table, hinted=True))
        return code

    async def leave(self, table_id: int, person: Person) -> Table:
        async with self._tables.locked(table_id, person.server_id) as table:
            seat = turns.seat_of(table, person.user_id)
            return await self._tables.save(table, turns.leave(table, seat, self._uptime.now_at(table)))

    async def come_back(self, table_id: int, person: Person) -> Table:
        async with self._tables.locked(table_id, person.server_id) as table:
            seat = turns.seat_of(table, person.user_id)
            return await self._tables.save(table, turns.come_back(table, seat, self._uptime.now_at(table)))

    async def play_out(self, table_id: int) -> None:
        """Stand-ins finish the game. These turns count against nobody, since their players had no say."""
        while (read := await self._tables.get(table_id)).status is Status.PLAYING:
            ended = await self._tables.replays.play_on(read.play, await self._computers.ending(read))
            async with self._tables.locked(table_id) as table:
                if table.live and len(table.play.moves) == len(read.play.moves):
                    finished = replace(table, playthrough=ended, played_out=True)
                    await self._tables.save(table, turns.settled(finished, self._uptime.now_at(table)))


def moves_named(play: Playthrough, seat: Seat, path: Path) -> list[str]:
    """The codes of the move or shortcut that `path` names, and none if it is only on the way to one."""
    code, legal = ".".join(path), play.legal(seat)
    if code in legal:
        return [code]
    if not path or any(each.startswith(f"{code}.") for each in legal):
        return []
    # This is the scene that the next step will show, so it is built only once.
    for choice in play.scene(seat, path).choices:
        if choice[-1].shortcut and code_of(choice) == code:
            return play.expand(seat, code)
        if path_of(choice[:-1])[: len(path)] == path:
            return []
    raise IllegalMove
