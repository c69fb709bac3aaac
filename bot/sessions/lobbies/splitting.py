"""Divides a lobby that is too large for one table, as the first round of an event would be."""

from dataclasses import replace

from bot.sessions.tables.grouping import seat_round
from bot.sessions.tables.grouping.groups import table_sizes
from bot.table import Player, Table
from games.computer.levels import Level


def tables_needed(lobby: Table) -> int:
    people, most = len(lobby.people) - len(lobby.invited), lobby.box.players[-1]
    if people <= most:
        return 1
    return (people + 1) // 2 if most == 2 else len(table_sizes(people, lobby.box.players))


def split(lobby: Table, seed: str) -> list[Table]:
    """A lobby for each table, with the host's first. Computers fill up one that is short of players."""
    people = [player for player in lobby.people.values() if not player.invited]
    drawn = seat_round(range(len(people)), (), lobby.box.players, last=False, seed=seed)
    groups = [[people[number] for number in numbers] for numbers in drawn.tables]
    if drawn.bye is not None:
        groups.append([people[drawn.bye]])
    for group in groups:
        group += [Player(level=Level.NORMAL)] * (lobby.box.players[0] - len(group))
    first, *others = sorted(groups, key=lambda group: not any(player.host for player in group))
    further = replace(lobby, id=0, split_from=lobby.id, rematch_of=None, absentees=())
    return [
        replace(lobby, players=tuple(first)),
        *(replace(further, players=tuple(group)).with_player(0, host=True) for group in others),
    ]
