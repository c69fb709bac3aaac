from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.languages import find_language, language_names
from bot.sessions.events.start_suggestions import moment_in_words, suggested_starts
from bot.sessions.events.when import read_start
from games.core.language import speaking
from tests.bot.sessions.events.test_when import BERLIN, NOW, READ, REFUSED, berlin


@pytest.mark.parametrize(
    ("code", "typed", "first"),
    [
        ("en", "", ["03-10 15:15", "03-10 16:00", "03-10 20:00"]),
        ("en", "friday 8", ["03-12 08:00", "03-12 20:00"]),
        ("en", "next friday 6pm", ["03-12 18:00", "03-19 18:00"]),
        ("en", "4/5 6pm", ["04-05 18:00", "05-04 18:00"]),
        ("en", "friday midnight", ["03-12 00:00", "03-13 00:00"]),
        ("en", "today 4:15", ["03-10 16:15"]),
        ("en", "fr", ["03-12 19:00", "03-12 20:00"]),
        ("en", "in 3", ["03-10 15:03", "03-10 18:00"]),
        ("en", "sat 21:3", ["03-13 21:30"]),
        ("en", "sat 9pm sharp", ["03-13 21:00"]),
        ("de", "überm", ["03-12 19:00"]),
        ("de", "am 20.03", ["03-20 19:00"]),
        ("fr", "2h", ["03-10 17:00", "03-11 02:00"]),
    ],
)
def test_the_likeliest_readings_come_first(code, typed, first):
    with speaking(find_language(code)):
        assert suggested_starts(typed, NOW, BERLIN)[: len(first)] == [
            berlin(f"2027-{each}") for each in first
        ]


def test_every_keystroke_has_suggestions_and_each_can_be_a_start():
    for typed in Random(1).sample([*READ, *(typed for group in REFUSED.values() for typed in group)], 30):
        for length in range(min(len(typed), 30) + 1):
            moments = suggested_starts(typed[:length], NOW + 20, BERLIN)
            assert 1 <= len(moments) <= 25
            assert all(NOW + 20 < moment <= NOW + 90 * 86400 and moment % 60 == 0 for moment in moments)


@pytest.mark.parametrize("code", language_names())
def test_a_moment_in_words_reads_back_the_same_some_minutes_later(code):
    chance = Random(1)
    keys = [
        "UTC",
        "Europe/Berlin",
        "America/Argentina/Buenos_Aires",
        "America/Port-au-Prince",
        "Asia/Calcutta",
    ]
    with speaking(find_language(code)):
        for _ in range(500):
            zone, now = ZoneInfo(chance.choice(keys)), NOW + 86400 * chance.randrange(365)
            moment = now + 900 * chance.randrange(1, 90 * 96)
            words = moment_in_words(moment, zone)
            assert len(words) <= 100
            assert read_start(words, now + 600, BERLIN) == moment, words


def test_a_time_that_happens_twice_is_offered_twice_and_told_apart():
    now = berlin("2027-10-20 10:00")
    moments = suggested_starts("31 October 02:30", now, BERLIN)
    assert moments == [datetime.fromisoformat(f"2027-10-31T0{hour}:30Z").timestamp() for hour in (0, 1)]
    assert [read_start(moment_in_words(moment, BERLIN), now, BERLIN) for moment in moments] == moments
