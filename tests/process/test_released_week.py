"""What 0.1.0 stored at database version 9 and showed, as it is and, with --postgres, after `transfer`.

The bot's clock is set back to the week in which the fixture was made.
"""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from benchmarks.crowd.process import DATABASE, until
from benchmarks.databases import environment_for, query
from benchmarks.loopback.world import Message
from tests import released
from tests.released import week
from tests.released.evening import ANN, BOB, CY, MOVE, answer, press
from tests.released.week import AN_HOUR_LATER, LEAGUE, WEEKLY, play, public

WEEK = released.what_it_showed("week.json")
SERVER, THEN = WEEK["server"], WEEK["readings"]
LEAGUE_TABLE, DAILY_TABLE, TABLE_IN_PLAY, LOBBY = 6, 8, 9, 10
POINTS = {"win": 12, "draw": 6, "loss": 0}


class Server:
    """The release's database, and its messages as it left them."""

    def __init__(self, hall):
        self.hall, self.discord = hall, hall.discord
        self.discord.conditions.requests_a_second = 10_000
        for message_id, channel_id, viewer, flags, buttons in WEEK["messages"]:
            self.discord.server_of[channel_id] = SERVER
            components = [{"type": 2, "style": 2, "label": "Old", "custom_id": each} for each in buttons]
            row = [{"type": 1, "components": components}]
            self.discord.show(Message(message_id, channel_id, viewer, flags, row))
        self.discord.channels_in[SERVER] = list(self.discord.server_of)
        while self.discord.snowflake() < max(self.discord.messages):
            pass
        self.old = {name: self.discord.messages[message_id] for name, message_id in WEEK["named"].items()}

    def running(self, moment=AN_HOUR_LATER):
        settings = environment_for(self.hall.database_url) | {"CARDHALL_SEARCH_WORKERS": "0"}
        return week.running_at(moment, self.discord, self.hall.folder, **settings)

    async def press(self, user_id, name, prefix, *values):
        """Always a button that the release drew, even if its message has been redrawn since."""
        old = self.old[name]
        shown = await answer(self.discord.press(user_id, old, old.buttons(prefix)[0], *values))
        assert "❗" not in shown.text
        return shown

    async def until_stored(self, sql, *rows):
        await until(lambda: query(self.hall.database, sql) == list(rows))

    async def readings(self, moment=AN_HOUR_LATER):
        async with week.opened_at(moment, self.hall.database) as sessions:
            return await week.readings(sessions, SERVER, WEEK["tables"], WEEK["reviewed"])


@pytest.fixture
async def server(hall):
    released.restore(hall.folder / DATABASE, "week.sql")
    if hall.database_url:
        code, stdout, stderr = await hall.command("transfer")
        assert (code, stderr) == (0, "")
        assert "1 server, 10 tables" in stdout
    return Server(hall)


def status(readings, table_id):
    return readings[f"table {table_id}"][1]


def percentages(message):
    return [int(figure) for figure in re.findall(r"(\d+)%", message.text)]


async def test_it_reads_as_it_did_to_the_release(server):
    assert await server.readings() == THEN


async def test_the_half_played_daily_plays_to_its_end_and_lengthens_the_streak(server):
    async with server.running():
        hand = await server.press(ANN, "daily hand", MOVE)
        assert hand.id == server.old["daily hand"].id
        assert await play(server.discord, [hand])
        shared = await server.press(BOB, "daily result", "ch:dailyshare:")
    assert shared.viewer is None and "31" in shared.text
    now = await server.readings()
    assert now[f"streak {ANN}"] == {"present": 3, "best": 3}
    day, entries, _tables = now["daily today"]
    assert day == THEN["daily today"][0]
    assert {entry["user_id"] for entry in entries} == {ANN, BOB}


async def test_the_league_plays_on_to_its_final_points(server):
    """Each of the three has 12 points from a win or a bye, and Ann and Bob play for 12 more."""
    async with server.running():
        hands = [await server.press(BOB, "league hand 2", MOVE)]
        assert hands[0].id == server.old["league hand 2"].id
        hands.append(await server.press(ANN, "league", "ch:eventtable:"))
        assert await play(server.discord, hands)
        await server.until_stored(f"SELECT phase FROM events WHERE id = {LEAGUE}", ("finished",))
    now = await server.readings()
    ann, bob = (POINTS[verdict] for _place, _score, verdict, *_ in now[f"table {LEAGUE_TABLE}"][8])
    points = {entrant["user_id"]: entrant["points"] for entrant in now[f"event {LEAGUE}"][3]}
    assert points == {ANN: 12 + ann, BOB: 12 + bob, CY: 12}


async def test_people_join_and_leave_the_weekly_event(server):
    async with server.running():
        await server.press(CY, "weekly", "ch:eventjoin:")
        await server.press(BOB, "weekly", "ch:eventleave:")
    entrants = (await server.readings())[f"event {WEEKLY}"][3]
    assert [each["user_id"] for each in entrants if each["presence"] == "in"] == [ANN, CY]


async def test_by_friday_its_timers_have_ended_the_day_and_opened_the_check_in(server):
    friday = datetime(2026, 3, 13, 19, 55, tzinfo=ZoneInfo("Europe/Berlin")).timestamp()
    daily_posts = len(public(server.discord, "ch:daily:"))
    async with server.running(friday):
        await server.until_stored(f"SELECT phase FROM events WHERE id = {WEEKLY}", ("check-in",))
        await until(lambda: len(public(server.discord, "ch:daily:")) == daily_posts + 1)
    now = await server.readings(friday)
    assert (status(now, DAILY_TABLE), status(now, TABLE_IN_PLAY)) == ("closed", "playing")
    assert now[f"streak {ANN}"] == {"present": 0, "best": 2}


async def test_the_stored_review_answers_its_old_buttons(server):
    """The release found one mistake: E10 at 76%, where D7 gave 81%."""
    async with server.running():
        second_try = await server.press(ANN, "review", "ch:retryback:")
        found = await server.press(ANN, "second try", "ch:retry:3:0:D7")
        told = await server.press(ANN, "second try", "ch:bettermove:")
        chart = await press(server.discord, ANN, told, "ch:review:")
    assert second_try.buttons("ch:retry:") == server.old["second try"].buttons("ch:retry:")
    assert "✅" in found.text and "✅" not in told.text
    assert (percentages(told), percentages(chart)) == ([81, 76], [81, 76])


async def test_the_invitation_is_taken_up_from_its_ping_which_then_goes(server):
    async with server.running():
        await server.press(BOB, "invitation", "ch:join:")
        await until(lambda: server.old["invitation"].id not in server.discord.messages)
    seats = f"SELECT user_id FROM seats WHERE table_id = {LOBBY} ORDER BY user_id"
    assert query(server.hall.database, seats) == [(ANN,), (BOB,)]
    assert status(await server.readings(), LOBBY) == "playing"


async def test_the_table_in_play_plays_to_its_end_on_its_old_message(server):
    (table,) = public(server.discord, f"ch:hand:{TABLE_IN_PLAY}")
    async with server.running():
        assert await play(server.discord, [await server.press(BOB, "hand", MOVE)])
        await until(lambda: server.discord.messages[table.id].buttons("ch:replay:"))
    assert status(await server.readings(), TABLE_IN_PLAY) == "finished"


async def test_an_alert_and_a_setting_change_from_their_old_menus_and_the_rest_stays(server):
    async with server.running():
        await server.press(CY, "alerts", "ch:alerts:0:havoc:off")
        settings = await server.press(CY, "settings", "ch:setting:0:invitations", "on")
    assert "préférences" in settings.text
    assert await server.readings() == THEN | {
        f"alerts {CY}": {"conquest": THEN[f"alerts {CY}"]["conquest"]},
        f"settings {CY}": {"full_text": True, "invitations": True, "language": "fr"},
    }
