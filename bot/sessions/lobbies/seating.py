"""What may happen in a lobby. Each function returns the changed table, or refuses."""

from dataclasses import replace

from bot.sessions import refusals
from bot.sessions.tables.specification import Specification
from bot.table import LONGEST_STAKE, Absentee, Closure, Player, Status, Table
from games.computer.levels import Level
from games.core.chance import Chance
from games.core.game import Seat


def check_open(table: Table, user_id: int | None = None) -> None:
    if table.status is Status.PLAYING:
        if user_id is None or table.seat_of(user_id) is None:
            raise refusals.AlreadyStarted
        raise refusals.AlreadyPlaying if user_id in table.present else refusals.HasLeft
    if not table.live:
        raise refusals.TableOver


def check_seated(table: Table, user_id: int) -> Seat:
    check_open(table, user_id)
    seat = table.seat_of(user_id)
    if seat is None or table.players[seat].invited:
        raise refusals.NotSeated if _obstacle(table, user_id) else refusals.NotJoined
    return seat


def check_host(table: Table, user_id: int) -> None:
    if not table.players[check_seated(table, user_id)].host:
        raise refusals.NotHost


def may_join(table: Table, user_id: int) -> bool:
    return table.status is Status.LOBBY and user_id not in table.present and not _obstacle(table, user_id)


def add(table: Table, player: Player) -> Table:
    check_open(table, player.user_id)
    if obstacle := _obstacle(table, player.user_id):
        raise obstacle
    seat = table.seat_of(player.user_id) if player.user_id else None
    if not player.is_person:
        taken = {table.persona(other) for other, each in enumerate(table.players) if not each.is_person}
        player = replace(player, persona=min(set(range(len(taken) + 1)) - taken))
    if seat is None:
        others = tuple(absentee for absentee in table.absentees if absentee.user_id != player.user_id)
        return replace(table, players=(*table.players, player), absentees=others)
    if not table.players[seat].invited:
        raise refusals.AlreadySeated
    return table.with_player(seat, invited=False, newcomer=player.newcomer, agreed_at=player.agreed_at)


def remove(table: Table, seat: Seat) -> Table:
    """The next person becomes host if the host goes, and the lobby closes behind the last."""
    check_open(table)
    table = replace(table, players=(*table.players[:seat], *table.players[seat + 1 :]))
    table = replace(table, reserved=table.reserved and len(table.people) > 1)
    seated = [seat for seat, person in table.people.items() if not person.invited]
    if not seated:
        return replace(table, status=Status.CLOSED, closure=Closure.EMPTY)
    return table if any(player.host for player in table.players) else table.with_player(seated[0], host=True)


def leave(table: Table, user_id: int) -> Table:
    """To leave an invitation is to say no. A reserved lobby closes when that leaves one person in it."""
    check_open(table, user_id)
    seat = table.seat_of(user_id)
    if seat is None:
        raise refusals.NothingToLeave
    rest, leaver = remove(table, seat), table.players[seat]
    if not rest.live or not (table.reserved or leaver.invited):
        return rest
    rest = _with_absentee(rest, Absentee(user_id, leaver.name))
    if table.reserved and not rest.reserved:
        return replace(rest, status=Status.CLOSED, closure=Closure.DECLINED)
    return rest


def expel(table: Table, user_id: int) -> Table:
    seat = table.seat_of(user_id)
    if seat is None:
        raise refusals.SeatChanged
    return _with_absentee(remove(table, seat), Absentee(user_id, table.players[seat].name, removed=True))


def without_the_awaited(table: Table, *, asked_too: bool) -> Table:
    """Gives up on those who were invited, and perhaps on those who were asked whether they are ready."""
    players = tuple(p for p in table.players if not (p.invited or (p.asked and asked_too)))
    if len(players) < table.box.players[0]:
        raise refusals.TooFewPlayers if players == table.players else refusals.NobodyElseReady
    return replace(table, players=players)


def set_computer(table: Table, seat: Seat, level: Level | None) -> Table:
    """No level takes the computer away."""
    if not 0 <= seat < len(table.players) or table.players[seat].is_person:
        raise refusals.SeatChanged
    return table.with_player(seat, level=level) if level else remove(table, seat)


def tidy_stake(typed: str) -> str:
    stake = " ".join(typed.split())
    if len(stake) > LONGEST_STAKE:
        raise refusals.StakeTooLong
    return stake


def deal(table: Table, seed: bytes, chance: Chance) -> Table:
    """Goes on without those who were invited and have not come. A rematch keeps its order of seats."""
    players = [replace(player, agreed_at=None) for player in table.players if not player.invited]
    if len(players) < table.box.players[0]:
        raise refusals.TooFewPlayers
    seated = tuple(players if table.rematch_of else chance.shuffled(players))
    specification = Specification(
        table.server_id,
        table.channel_id,
        table.box,
        table.options,
        table.clock,
        seated,
        seed,
        rated=table.rated,
    )
    return specification.dealt(replace(table, absentees=()))


def rematch(table: Table, user_id: int, stake: str) -> Table:
    """A lobby with the seats moved on by one. The others are only invited: they may have gone."""
    players = tuple(
        Player(
            p.user_id,
            p.name,
            p.level,
            host=p.user_id == user_id,
            invited=p.is_person and p.user_id != user_id,
            persona=p.persona,
        )
        for p in (*table.players[1:], table.players[0])
        if p.user_id or not p.is_person
    )
    return Table(
        0,
        table.server_id,
        table.channel_id,
        table.box,
        table.options,
        table.clock,
        players,
        stake,
        rematch_of=table.id,
        reserved=any(player.invited for player in players),
        rated=not table.friendly,
    )


def _obstacle(table: Table, user_id: int | None) -> refusals.FixedRefusal | None:
    """What keeps this person, or a computer, from a seat."""
    full = len(table.players) >= table.box.players[-1]
    if user_id is None:
        return refusals.NoSeatForComputer() if full else None
    if table.seat_of(user_id) is not None:
        return None
    absentee = next((each for each in table.absentees if each.user_id == user_id), None)
    if absentee and absentee.removed:
        return refusals.Removed()
    if table.reserved and not absentee:
        return refusals.Reserved()
    return refusals.TableFull() if full else None


def _with_absentee(table: Table, absentee: Absentee) -> Table:
    return replace(table, absentees=tuple(sorted((*table.absentees, absentee), key=lambda a: a.user_id)))
