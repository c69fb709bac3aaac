from bot.storage import daily
from bot.storage.engine.database import CannotSave
from tests.bot.hall import ANN, CHANNEL

DAY = 24 * 3600


async def test_a_post_is_not_repeated_when_an_outage_delays_its_record(hall, monkeypatch):
    posted, set_posted, back_at = [], daily.set_posted, hall.clock.now() + DAY / 2 + 600

    async def post(announcement):
        posted.append(announcement.today.date.day)
        return True

    async def record_once_back(connection, day):
        if hall.clock.now() < back_at:
            raise CannotSave
        await set_posted(connection, day)

    monkeypatch.setattr(daily, "set_posted", record_once_back)
    hall.sessions.daily.announcing.posters.append(post)
    first = await hall.sessions.daily.announcing.turn_on(ANN, CHANNEL)
    await hall.wait(DAY)
    assert posted == [11]
    assert await hall.query("SELECT posted_day FROM daily_channels") == [(first.day + 1,)]
