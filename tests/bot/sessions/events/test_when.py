from contextlib import suppress
from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.sessions.events.when import find_zone, next_week, read_start, suggest_zones
from games.core.errors import MisreadInput

BERLIN = ZoneInfo("Europe/Berlin")


def berlin(text):
    return datetime.fromisoformat(text).replace(tzinfo=BERLIN).timestamp()


NOW = berlin("2027-03-10 15:00")  # A Wednesday. The clocks change on 28 March and 31 October.
READ = {
    "20:00": "03-10 20:00",
    "8 P.M.": "03-10 20:00",
    "08:00": "03-11 08:00",
    "13:59": "03-11 13:59",
    "midnight": "03-11 00:00",
    "friday 8pm": "03-12 20:00",
    "8pm on Friday": "03-12 20:00",
    "fri at 20.30": "03-12 20:30",
    "sat 12pm": "03-13 12:00",
    "wed 9am": "03-17 09:00",
    "tomorrow 19:00": "03-11 19:00",
    "tonight 9": "03-10 21:00",
    "tonight 1am": "03-11 01:00",
    "in 30 minutes": "03-10 15:30",
    "in 1h30": "03-10 16:30",
    "in an hour and 5 mins": "03-10 16:05",
    "2027-03-12 20:00": "03-12 20:00",
    "2027-03-12T10:00": "03-12 10:00",
    "12 March 8pm": "03-12 20:00",
    "March 12, 20:00": "03-12 20:00",
    "8pm March 12": "03-12 20:00",
    "Friday 2nd April 2027 at 8pm": "04-02 20:00",
}
REFUSED = {
    "morning or evening": ["8", "8:00", "friday 10:30"],
    "Name the month": ["03/04", "03/04 20:00", "3.4. 20:00"],
    "no time of day": ["friday", "March 12", "12 March", "2027-03-12", "tomorrow"],
    "Europe/Berlin": ["8pm EST", "20:00 CEST", "20:00 UTC+2"],
    "passed": ["14:00", "15:00", "wed 14:30", "today 9am", "9 March 8pm", "<t:1>", "0001-01-01 00:00"],
    "90 days": ["in 91 days", "1 July 8pm", "1 August 8pm", f"<t:{'9' * 40}>", "9999-12-31 23:59"],
    "skip": ["28 March 02:30"],
    "does not exist": ["30 February 8pm", "25:00", "13am"],
    "disagree": ["monday 12 March 8pm"],
    "two dates": ["next friday 8pm"],
    "either end": ["friday midnight"],
    "cannot read": ["", "soon", "half past 8", "in 30", "in 2 months", "20:61", "9" * 5000],
}


@pytest.mark.parametrize(("typed", "meant"), READ.items())
def test_a_start_is_read_as_people_type_it(typed, meant):
    assert read_start(typed, NOW, BERLIN) == berlin(f"2027-{meant}")


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    for typed in REFUSED[cause]:
        with pytest.raises(MisreadInput, match=cause):
            read_start(typed, NOW, BERLIN)


def test_a_timestamp_is_taken_as_it_is():
    assert read_start("<t:1800000000:F>", 1799999000, BERLIN) == 1800000000


def test_january_typed_in_december_is_next_year():
    assert read_start("2 jan 8pm", berlin("2026-12-25 10:00"), BERLIN) == berlin("2027-01-02 20:00")


def test_a_time_that_happens_twice_is_refused():
    with pytest.raises(MisreadInput, match="twice"):
        read_start("31 October 02:30", berlin("2027-10-20 10:00"), BERLIN)


def test_any_text_gives_a_start_in_range_or_a_refusal():
    chance = Random(1)
    phrases = [*READ, *(typed for group in REFUSED.values() for typed in group), "٣ ² {x} \0 \ud800 ../ İ"]
    words = " ".join(phrases).split()
    for _ in range(5000):
        typed = chance.choice([" ", " ", ""]).join(chance.choices(words, k=chance.randint(1, 4)))
        with suppress(MisreadInput):
            assert NOW < read_start(typed, NOW, BERLIN) <= NOW + 90 * 86400
    for word in words:
        with suppress(MisreadInput):
            assert find_zone(word).key in suggest_zones(word)


@pytest.mark.parametrize(
    ("first", "after", "expected"),
    [
        ("03-26 20:00", "03-26 20:00", "04-02 20:00"),
        ("03-26 20:00", "03-26 19:59", "03-26 20:00"),
        ("03-26 20:00", "11-05 19:59", "11-05 20:00"),
        ("03-21 02:30", "03-21 02:30", "03-28 03:30"),
        ("03-21 02:30", "03-28 03:30", "04-04 02:30"),
        ("10-24 02:30", "10-31 02:30", "11-07 02:30"),
    ],
)
def test_a_weekly_start_keeps_its_local_time(first, after, expected):
    assert next_week(berlin(f"2027-{first}"), berlin(f"2027-{after}"), BERLIN) == berlin(f"2027-{expected}")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("europe/berlin", "Europe/Berlin"),
        (" Berlin", "Europe/Berlin"),
        ("new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("UTC", "UTC"),
    ],
)
def test_a_zone_is_found_by_its_city(typed, name):
    assert find_zone(typed).key == name
    assert suggest_zones(typed)[0] == name


@pytest.mark.parametrize("typed", ["EST", "IST", "CET", "UTC+2", "Etc/GMT+5", "Narnia", "", "Europe", "west"])
def test_an_unclear_zone_is_refused_with_what_to_type(typed):
    with pytest.raises(MisreadInput, match="Type a big city"):
        find_zone(typed)


def test_suggestions_fit_discord():
    assert len(suggest_zones("a")) == 25
    assert all(find_zone(name).key == name for name in suggest_zones(""))
