"""What may happen in a lobby. Each function returns the changed table, or refuses."""

from collections.abc import Mapping
from dataclasses import replace

from bot.sessions import refusals
from bot.sessions.tables.specification import Specification
from bot.table import LONGEST_STAKE, MOST_IN_A_LOBBY, Absentee, Closure, Player, Status, Table
from games.computer.levels import Level
from games.core.box import AnyBox
from games.core.chance import Chance
from games.core.game import Seat


def check_open(table: Table, user_id: int | None = None) -> None:
    if table.status is Status.PLAYING:
        if user_id is None or table.seat_of(user_id) is None:
            raise refusals.StartedWithoutThem if table.takes_latecomers else refusals.AlreadyStarted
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


def check_played(table: Table, user_id: int) -> None:
    if table.seat_of(user_id) is None:
        raise refusals.CameLate if table.takes_latecomers else refusals.DidNotPlay
    if table.status is not Status.FINISHED:
        raise refusals.NotFinished


def may_join(table: Table, user_id: int) -> bool:
    return table.status is Status.LOBBY and user_id not in table.present and not _obstacle(table, user_id)


def wants_players(table: Table) -> bool:
    """More could still join one that is full, but nobody need be called to it."""
    return table.status is Status.LOBBY and table.free_seats > 0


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
        return _with_computers_giving_way(replace(table, players=(*table.players, player), absentees=others))
    if not table.players[seat].invited:
        raise refusals.AlreadySeated
    table = table.with_player(seat, invited=False, newcomer=player.newcomer, agreed_at=player.agreed_at)
    return _with_computers_giving_way(table)


def change_game(table: Table, box: AnyBox) -> Table:
    if box is table.box:
        return table
    changed = replace(
        table, box=box, options=box.options(), fits_its_size=True, new_game=bool(table.rematch_of)
    )
    return _with_computers_giving_way(changed)


def with_options(table: Table, typed: Mapping[str, str]) -> Table:
    """Typing any option that the game would suit to the table's size ends that."""
    box, chosen = table.box, table.options.changed(typed)
    sizes = {table.options.changed(box.suited(seats)) for seats in box.players} if box.suited else set()
    overruled = len({each.changed(typed) for each in sizes}) < len(sizes)
    return replace(table, options=chosen, fits_its_size=table.fits_its_size and not overruled)


def remove(table: Table, seat: Seat) -> Table:
    """The next person becomes host if the host goes, and the lobby closes behind the last."""
    check_open(table)
    table = replace(table, players=(*table.players[:seat], *table.players[seat + 1 :]))
    if len(table.people) <= 1:
        table = replace(table, reserved=False, invitation_only=False)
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
    rest, leaver = vacate(table, seat), table.players[seat]
    if rest.closure is Closure.EMPTY or not (table.reserved or leaver.invited):
        return rest
    return with_absentee(rest, Absentee(user_id, leaver.name))


def vacate(table: Table, seat: Seat) -> Table:
    """For someone who goes of their own accord. A lobby that was kept for them does not become anyone's."""
    rest = remove(table, seat)
    if rest.live and table.reserved and not rest.reserved:
        return replace(rest, status=Status.CLOSED, closure=Closure.DECLINED)
    return rest


def expel(table: Table, user_id: int) -> Table:
    seat = table.seat_of(user_id)
    if seat is None:
        raise refusals.SeatChanged
    return with_absentee(remove(table, seat), Absentee(user_id, table.players[seat].name, removed=True))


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
        replace(table, players=seated).options_to_deal,
        table.clock,
        seated,
        seed,
        rated=table.rated,
    )
    return specification.dealt(
        replace(table, absentees=tuple(each for each in table.absentees if each.removed))
    )


def rematch(table: Table, user_id: int, stake: str) -> Table:
    """A lobby with the seats moved on by one. The others and any latecomers are only invited."""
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
    players += tuple(Player(each.user_id, each.name, invited=True) for each in table.latecomers)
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
        absentees=table.absentees,
        rated=not table.friendly,
        invitation_only=table.invitation_only,
        fits_its_size=table.fits_its_size,
    )


def _obstacle(table: Table, user_id: int | None) -> refusals.FixedRefusal | None:
    """What keeps this person, or a computer, from a seat."""
    if user_id is None:
        return refusals.NoSeatForComputer() if table.free_seats <= 0 else None
    if table.seat_of(user_id) is not None:
        return None
    absentee = next((each for each in table.absentees if each.user_id == user_id), None)
    if absentee and absentee.removed:
        return refusals.Removed()
    if table.reserved and not absentee:
        return refusals.ReservedForTheRematch() if table.takes_latecomers else refusals.Reserved()
    return refusals.TableFull() if len(table.people) >= MOST_IN_A_LOBBY else None


def with_absentee(table: Table, absentee: Absentee) -> Table:
    others = (each for each in table.absentees if each.user_id != absentee.user_id)
    return replace(table, absentees=tuple(sorted((*others, absentee), key=lambda each: each.user_id)))


def _with_computers_giving_way(table: Table) -> Table:
    """People come first, so no lobby needs a second table for a computer's sake."""
    computers = [seat for seat, player in enumerate(table.players) if not player.is_person]
    if computers and table.free_seats + len(table.invited) < 0:
        return _with_computers_giving_way(remove(table, computers[-1]))
    return table
