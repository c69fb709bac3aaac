"""All that it takes to deal a table, wherever the table comes from."""

from dataclasses import dataclass, replace

from bot.table import Player, Status, Table, TurnClock
from games.core.box import AnyBox
from games.core.options import GameOptions
from games.core.playthrough import Playthrough


@dataclass(frozen=True, slots=True)
class Specification:
    """`players` are in order of seats. `origin` names the table within its server; a lobby has none."""

    server_id: int
    channel_id: int
    box: AnyBox
    options: GameOptions
    clock: TurnClock
    players: tuple[Player, ...]
    seed: bytes
    origin: str | None = None
    rated: bool = True
    private: bool = False

    def dealt(self, lobby: Table | None = None) -> Table:
        """A table that comes from a lobby keeps the lobby's number and stake."""
        table = lobby or Table(0, self.server_id, self.channel_id, self.box, self.options, self.clock, ())
        table = replace(
            table,
            status=Status.PLAYING,
            players=self.players,
            options=self.options,
            playthrough=Playthrough.deal(self.box, self.options, len(self.players), self.seed),
            origin=self.origin,
            rated=self.rated,
            private=self.private,
        )
        for seat in table.people if table.hurries_the_silent else ():
            table = table.with_player(seat, silent=True)
        return table
