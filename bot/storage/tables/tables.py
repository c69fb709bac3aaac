"""A table is stored as its game, rules version, options, seed and moves. Loading replays them."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import fields, replace
from typing import Any

from sqlalchemy import and_, null, select, union

from bot.storage.engine.columns import WORDS
from bot.storage.engine.database import Connection, DatabaseRow, Statement, rows, run, value
from bot.storage.engine.layout import ABSENTEES, MOVES, NOT_ENDED, PEOPLE, SEATS, SERVERS, TABLES
from bot.storage.engine.queries import blank, guarded, inserting, matching, same, updating, upserting
from bot.storage.lobbies import invitations
from bot.storage.records import forgotten_seats, results
from bot.storage.tables.damage import reading, require
from bot.table import FORGOTTEN, SEED_BYTES, Absentee, Closure, Player, Status, Table, TurnClock
from games.computer.levels import Level
from games.core.playthrough import Played, Playthrough
from games.registry import find_version

Replay = Callable[[Playthrough, Sequence[Played]], Awaitable[Playthrough]]

# Each column of `seats`, and the field of `Player` that it holds.
_SEAT_COLUMNS = {
    "has_left" if f.name == "left" else f.name: f.name for f in fields(Player) if f.name != "name"
}
_FIXED = ("server_id", "rematch_of", "origin", "private", "split_from")
_CHANGING = (
    *("channel_id", "options", "clock", "closure", "hinted", "rated", "seed"),
    *("revision", "touched", "reserved", "ready_checks", "played_out", "due"),
    *("game", "version", "invitation_only", "fits_its_size", "new_game"),
)

_ADD_SERVER = inserting(SERVERS, "id").on_conflict_do_nothing()
_INSERT = inserting(TABLES, *_FIXED, *_CHANGING, "status", "stake").returning(TABLES.c.id)
_UPDATE = guarded(updating(TABLES, *_CHANGING).where(TABLES.c.revision == blank("revision_before")))
_SET_STATUS = updating(TABLES, "status")
_SET_STAKE = updating(TABLES, "stake")
_CLOSE = (
    TABLES.update()
    .where(matching(TABLES, "id"), NOT_ENDED)
    .values(status="closed", closure=blank("closure", WORDS), due=null(), revision=TABLES.c.revision + 1)
)
_WAIT = select(TABLES.c.id).where(matching(TABLES, "id")).with_for_update()
_SAVE_PERSON = upserting(PEOPLE)
_SAVE_SEAT = upserting(SEATS)
_DROP_SEATS = SEATS.delete().where(matching(SEATS, "table_id"), SEATS.c.seat >= blank("seat"))
_ADD_ABSENTEE = inserting(ABSENTEES)
_DROP_ABSENTEE = ABSENTEES.delete().where(matching(ABSENTEES, "table_id", "user_id"))
_ADD_MOVE = inserting(MOVES)

_TABLE = TABLES.select().where(matching(TABLES, "id"))
_PEOPLE_AT = union(*(select(each.c.user_id).where(matching(each, "table_id")) for each in (SEATS, ABSENTEES)))
_STAKE = select(TABLES.c.stake).where(matching(TABLES, "id"))
_SEATS = (
    select(SEATS, PEOPLE.c.name)
    .outerjoin_from(SEATS, PEOPLE, and_(matching(PEOPLE, "server_id"), same(SEATS, PEOPLE, "user_id")))
    .where(matching(SEATS, "table_id"))
    .order_by(SEATS.c.seat)
)
_ABSENTEES = (
    select(ABSENTEES.c.user_id, PEOPLE.c.name, *ABSENTEES.c["removed", "waiting"])
    .join_from(ABSENTEES, PEOPLE)
    .where(matching(ABSENTEES, "table_id"))
    .order_by(ABSENTEES.c.user_id)
)
_MOVES = (
    select(*MOVES.c["number", "seat", "code"]).where(matching(MOVES, "table_id")).order_by(MOVES.c.number)
)


async def insert(connection: Connection, table: Table, due: float | None) -> Table:
    await connection.execute(_ADD_SERVER, {"id": table.server_id})
    # /forget-me may have erased the stake since it was copied.
    if table.stake and (source := table.rematch_of or table.split_from):
        table = replace(table, stake=await value(connection, _STAKE, {"id": source}) or "")
    table = replace(table, id=await value(connection, _INSERT, _row(table, due)))
    await run(
        connection, (*_seat_changes(table, ()), *_absentee_changes(table, ()), *invitations.sent(table))
    )
    return table


def changes(before: Table, table: Table, due: float | None) -> Iterator[Statement]:
    """Running them raises Outdated if the stored table is no longer `before`."""
    row = _row(table, due)
    yield _UPDATE, row | {"revision_before": before.revision}
    # The status is indexed, so setting it with every move would write the index too.
    if table.status is not before.status:
        yield _SET_STATUS, row
    # Otherwise a table that was read before /forget-me would put its stake back.
    if table.stake != before.stake:
        yield _SET_STAKE, row
    yield from _seat_changes(table, before.players)
    yield from _absentee_changes(table, before.absentees)
    stored = len(before.play.moves) if before.playthrough else 0
    for number, move in enumerate(table.play.moves[stored:] if table.playthrough else (), stored + 1):
        yield _ADD_MOVE, {"table_id": table.id, "number": number, "seat": move.seat, "code": move.code}


async def close(connection: Connection, table_id: int, closure: Closure) -> None:
    """Works without loading the table, which may be what is wrong with it."""
    await connection.execute(_CLOSE, {"id": table_id, "closure": closure})
    await forgotten_seats.erase(connection, table_id)


async def people_at(connection: Connection, table_id: int) -> set[int | None]:
    return {user_id for (user_id,) in await rows(connection, _PEOPLE_AT, {"table_id": table_id})}


async def wait_for_writers(connection: Connection, table_id: int) -> None:
    """A commit whose answer was lost may still be under way."""
    await rows(connection, _WAIT, {"id": table_id})


async def load(connection: Connection, table_id: int, replay: Replay | None = None) -> Table | None:
    """Raises BadRows for a damaged table. Without `replay`, the moves are played in one go."""
    found = await rows(connection, _TABLE, {"id": table_id})
    if not found:
        return None
    (row,) = found
    table = _table(row)
    seats = await rows(connection, _SEATS, {"server_id": row["server_id"], "table_id": table_id})
    with reading("seats"):
        table = replace(table, players=tuple(map(_player, seats)))
    table = replace(table, absentees=await _absentees(connection, table_id))
    if table.status in (Status.LOBBY, Status.CLOSED):
        return table
    if table.status is Status.FINISHED:
        table = replace(table, results=await results.of_table(connection, table_id))
        require(len(table.results) == len(seats), "results")
    return replace(table, playthrough=await _playthrough(connection, table, row["seed"], replay))


def _table(row: DatabaseRow) -> Table:
    """As yet without its players and its moves."""
    with reading("game or rules version"):
        box = find_version(row["game"], row["version"])
    with reading("options"):
        options = box.options.model_validate_json(row["options"])
    with reading("clock"):
        clock = TurnClock(row["clock"])
    with reading("status"):
        status, closure = Status(row["status"]), Closure(row["closure"]) if row["closure"] else None
    require(status is not Status.CLOSED or closure is not None, "status")
    require(status is not Status.LOBBY or row["seed"] is None, "status")
    return Table(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        box=box,
        options=options,
        clock=clock,
        players=(),
        stake=row["stake"],
        status=status,
        closure=closure,
        rematch_of=row["rematch_of"],
        hinted=bool(row["hinted"]),
        revision=row["revision"],
        touched=row["touched"],
        reserved=bool(row["reserved"]),
        ready_checks=row["ready_checks"],
        origin=row["origin"],
        rated=bool(row["rated"]),
        private=bool(row["private"]),
        played_out=bool(row["played_out"]),
        first_decision=row["first_decision"],
        invitation_only=bool(row["invitation_only"]),
        split_from=row["split_from"],
        fits_its_size=bool(row["fits_its_size"]),
        new_game=bool(row["new_game"]),
    )


async def _playthrough(
    connection: Connection, table: Table, seed: bytes, replay: Replay | None
) -> Playthrough:
    require(len(seed or b"") == SEED_BYTES, "seed")
    with reading("seats"):
        dealt = Playthrough.deal(table.box, table.options, len(table.players), seed)
    found = await rows(connection, _MOVES, {"table_id": table.id})
    require(not found or found[-1]["number"] == len(found), "moves")
    moves = [Played(seat, code) for _number, seat, code in found]
    with reading("moves or seed"):
        playthrough = await replay(dealt, moves) if replay else dealt.after(moves)
    require(bool(playthrough.to_move) or not table.live, "status")
    return playthrough


def _row(table: Table, due: float | None) -> dict[str, Any]:
    return {
        "id": table.id,
        "server_id": table.server_id,
        "game": table.box.id,
        "version": table.box.version,
        "rematch_of": table.rematch_of,
        "origin": table.origin,
        "rated": table.rated,
        "private": table.private,
        "status": table.status,
        "channel_id": table.channel_id,
        "options": table.options.model_dump_json(),
        "clock": table.clock,
        "stake": table.stake,
        "closure": table.closure,
        "hinted": table.hinted,
        "seed": table.play.seed if table.playthrough else None,
        "revision": table.revision,
        "touched": table.touched,
        "reserved": table.reserved,
        "ready_checks": table.ready_checks,
        "played_out": table.played_out,
        "invitation_only": table.invitation_only,
        "split_from": table.split_from,
        "fits_its_size": table.fits_its_size,
        "new_game": table.new_game,
        "due": due,
    }


def _seat_changes(table: Table, before: tuple[Player, ...]) -> Iterator[Statement]:
    if len(table.players) < len(before):
        yield _DROP_SEATS, {"table_id": table.id, "seat": len(table.players)}
    known = {player.user_id for player in before}
    for seat, player in enumerate(table.players):
        if player.user_id and player.user_id not in known:
            yield _SAVE_PERSON, {"server_id": table.server_id, "user_id": player.user_id, "name": player.name}
        if (player,) != before[seat : seat + 1]:
            row = {column: getattr(player, field) for column, field in _SEAT_COLUMNS.items()}
            yield _SAVE_SEAT, row | {"table_id": table.id, "seat": seat}


def _absentee_changes(table: Table, before: tuple[Absentee, ...]) -> Iterator[Statement]:
    place = {"table_id": table.id, "server_id": table.server_id}
    for gone in set(before) - set(table.absentees):
        yield _DROP_ABSENTEE, place | {"user_id": gone.user_id}
    for new in set(table.absentees) - set(before):
        yield _SAVE_PERSON, place | {"user_id": new.user_id, "name": new.name}
        yield _ADD_ABSENTEE, place | {"user_id": new.user_id, "removed": new.removed, "waiting": new.waiting}


async def _absentees(connection: Connection, table_id: int) -> tuple[Absentee, ...]:
    found = await rows(connection, _ABSENTEES, {"table_id": table_id})
    return tuple(
        Absentee(row["user_id"], row["name"], bool(row["removed"]), bool(row["waiting"])) for row in found
    )


def _player(row: DatabaseRow) -> Player:
    return Player(
        user_id=row["user_id"],
        name="" if row["level"] else row["name"] or FORGOTTEN,
        level=Level(row["level"]) if row["level"] else None,
        host=bool(row["host"]),
        invited=bool(row["invited"]),
        newcomer=bool(row["newcomer"]),
        turns=row["turns"],
        stand_in_turns=row["stand_in_turns"],
        missed_in_a_row=row["missed_in_a_row"],
        timed_out=bool(row["timed_out"]),
        left=bool(row["has_left"]),
        gone_at_revision=row["gone_at_revision"],
        deadline=row["deadline"],
        agreed_at=row["agreed_at"],
        asked=bool(row["asked"]),
        unsearched_moves=row["unsearched_moves"],
        persona=row["persona"],
        silent=bool(row["silent"]),
        stood_in=bool(row["stood_in"]),
        lined_up=row["lined_up"],
        lined_up_cost=row["lined_up_cost"],
    )
