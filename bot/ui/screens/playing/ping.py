"""Pings are read on a lock screen, so each makes sense alone and has no styling."""

from bot.sessions.lobbies.readiness import joined_since_the_host_pressed
from bot.table import Status, Table, Verdict
from bot.ui.ids import Action, press_id
from bot.ui.names import Names, visible_name
from bot.ui.screen import Button, Screen, lines
from bot.ui.screens import buttons
from bot.ui.screens.lobbies.lobby import decline_button, ready_button, terms
from bot.ui.screens.playing.table import what_next
from games.core.language import _, ngettext
from games.core.scene import Tone
from games.core.words import listed

HOURS_OF_WARNING = 4


def ping_screen(table: Table, user_ids: list[int], *, opening: bool, anonymous: bool = False) -> Screen:
    called, game = _mentions(user_ids), table.box.name
    if table.status is Status.FINISHED:
        return Screen(_result(table, called, anonymous), [buttons.details(table), what_next(table)[0]])
    if table.playthrough:
        if opening:
            news = _("{called}, {game} has begun.", called=called, game=game)
        else:
            news = _("{called}, it is your turn at {game}.", called=called, game=game)
        return Screen(news, [buttons.my_hand(table)])
    names = Names(table, anonymous)
    if table.asked:
        question = _("{called}, {game} is about to start. Are you ready?", called=called, game=game)
        answers = [ready_button(table), Button(_("Leave"), press_id(Action.LEAVE, table.id))]
    elif table.invited:
        question = _invitation(table, called, names.bare(table.players.index(table.host)))
        answers = [
            Button(_("Join"), press_id(Action.JOIN, table.id, table.fingerprint), Tone.MAIN),
            decline_button(table),
        ]
    elif table.declined:
        return Screen(_refusal(table, called, anonymous))
    elif not table.live:
        return Screen(
            _(
                "{called}, your guest cannot come to {game}, so the lobby has closed.",
                called=called,
                game=game,
            )
        )
    else:
        start = Button(_("Start"), press_id(Action.START, table.id), Tone.GOOD)
        return Screen(_company(table, called, anonymous), [start])
    return Screen(lines(question, terms(table), names.stake), answers)


def warning_screen(table: Table, user_ids: list[int]) -> Screen:
    warning = ngettext(
        "{called}, you have under {n} hour left for your turn at {game}. Then a stand-in plays it.",
        "{called}, you have under {n} hours left for your turn at {game}. Then a stand-in plays it.",
        HOURS_OF_WARNING,
        called=_mentions(user_ids),
        game=table.box.name,
    )
    return Screen(warning, [buttons.my_hand(table)])


def alert_screen(table: Table, user_ids: list[int], *, anonymous: bool = False) -> Screen:
    names = Names(table, anonymous)
    news = _(
        "{called}, {host} wants to play {game}.",
        called=_mentions(user_ids),
        host=names.bare(table.players.index(table.host)),
        game=table.box.name,
    )
    join = Button(_("Join"), press_id(Action.JOIN, table.id, table.fingerprint), Tone.MAIN)
    return Screen(
        lines(news, terms(table), names.stake), [join, Button(_("My alerts"), press_id(Action.ALERTS))]
    )


def _mentions(user_ids: list[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def _result(table: Table, called: str, anonymous: bool) -> str:
    names, game = Names(table, anonymous), table.box.name
    first = [
        names.distinct(seat) for seat, end in enumerate(table.results) if end.verdict is not Verdict.LOSS
    ]
    if not first:
        return _("{called}, {game} has ended, and nobody won.", called=called, game=game)
    if len(first) == 1:
        return _("{called}, {game} has ended. {player} won.", called=called, game=game, player=first[0])
    return _(
        "{called}, {game} has ended. {players} shared first place.",
        called=called,
        game=game,
        players=listed(first),
    )


def _company(table: Table, called: str, anonymous: bool) -> str:
    guests = joined_since_the_host_pressed(table)
    return ngettext(
        "{called}, {people} has joined you for {game}.",
        "{called}, {people} have joined you for {game}.",
        len(guests),
        called=called,
        people=listed(visible_name("" if anonymous else guest.name) for guest in guests),
        game=table.box.name,
    )


def _invitation(table: Table, called: str, host: str) -> str:
    game = table.box.name
    if table.is_rematch:
        return _("{called}, {host} invites you to a rematch of {game}.", called=called, host=host, game=game)
    return _("{called}, {host} invites you to play {game}.", called=called, host=host, game=game)


def _refusal(table: Table, called: str, anonymous: bool) -> str:
    return ngettext(
        "{called}, {people} said no thanks to {game}.",
        "{called}, {people} said no thanks to {game}.",
        len(table.declined),
        called=called,
        people=listed(visible_name("" if anonymous else person.name) for person in table.declined),
        game=table.box.name,
    )
