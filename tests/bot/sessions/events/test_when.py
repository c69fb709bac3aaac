from contextlib import suppress
from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.languages import find_language
from bot.sessions.events.when import find_zone, next_week, read_start, suggest_zones
from bot.sessions.events.zones import zones_showing
from games.core.errors import MisreadInput
from games.core.language import speaking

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
    "45m": "03-10 15:45",
    "2h": "03-10 17:00",
    "3 hours from now": "03-10 18:00",
    "in ten minutes": "03-10 15:10",
    "in an hour and a half": "03-10 16:30",
    "in 1d2h": "03-11 17:00",
    "in 2 days at 8pm": "03-12 20:00",
    "tmr @7p": "03-11 19:00",
    "thurs 730pm": "03-11 19:30",
    "Weds 9pm": "03-10 21:00",
    "Sundays at 5pm": "03-14 17:00",
    "every saturday evening at 7": "03-13 19:00",
    "8 at night": "03-10 20:00",
    "sunday morning at 10": "03-14 10:00",
    "friday night at 12": "03-13 00:00",
    "half past 7 this evening": "03-10 19:30",
    "quarter to nine tonight": "03-10 20:45",
    "tomorrow at noon": "03-11 12:00",
    "the 2nd at 6pm": "04-02 18:00",
    "friday next week 8pm": "03-19 20:00",
    "25/3 19:00": "03-25 19:00",
    "3/25/27 7pm": "03-25 19:00",
    "4/4 7pm": "04-04 19:00",
    "at 20.10": "03-10 20:10",
    "friday 1pm PST": "03-12 22:00",
    # New York's clocks go forward on 14 March, two weeks before Berlin's.
    "20 March 2pm est": "03-20 19:00",
    "8pm GMT tomorrow": "03-11 21:00",
    "20:00 UTC+5:30": "03-10 15:30",
    "20:00 utc-3": "03-11 00:00",
    "8pm Europe/London": "03-10 21:00",
    "2027-04-01T18:00:00.000Z": "04-01 20:00",
    "2027-03-12T09:00-08:00": "03-12 18:00",
}
REFUSED = {
    "morning or evening": ["8", "8:00", "friday 10:30", "half past 8", "today 4:15"],
    "Name the month": ["03/04 20:00", "3.4. 20:00"],
    "no time of day": [
        "friday",
        "March 12",
        "12 March",
        "2027-03-12",
        "tomorrow",
        "day after tomorrow",
        "03/04",
        "the 16",
    ],
    "a date or a time": ["20.03", "on 16.04", "friday 19.03", "friday 19"],
    "or a wait": ["8h"],
    "passed": ["14:00", "15:00", "wed 14:30", "today 9am", "9 March 8pm", "<t:1>", "2001-01-01 00:00"],
    "90 days": ["in 91 days", "1 July 8pm", "1 August 8pm", f"<t:{'9' * 40}>", "2099-12-31 23:59"],
    "skip": ["28 March 02:30"],
    "does not exist": ["30 February 8pm", "25:00", "13am"],
    "disagree": ["monday 12 March 8pm"],
    "two dates": ["next friday 8pm"],
    "either end": ["friday midnight", "friday night at 1"],
    "cannot read": [
        "",
        "soon",
        "8pm IST",
        "0001-01-01 00:00",
        "9999-12-31 23:59",
        "20:00-22:00",
        "in 30",
        "in 2 months",
        "20:61",
        "9" * 5000,
    ],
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
        ("US/Eastern", "America/New_York"),
        ("Calcutta", "Asia/Kolkata"),
        ("Europe/Kiev", "Europe/Kyiv"),
        ("Germany", "Europe/Berlin"),
    ],
)
def test_a_zone_is_found_by_its_city(typed, name):
    assert find_zone(typed).key == name
    assert suggest_zones(typed)[0] == name


@pytest.mark.parametrize(
    "typed", ["EST", "IST", "CET", "UTC+2", "Etc/GMT+5", "Narnia", "", "Europe", "west", "Spain"]
)
def test_an_unclear_zone_is_refused_with_what_to_type(typed):
    with pytest.raises(MisreadInput, match="What time is it there"):
        find_zone(typed)


def test_suggestions_fit_discord():
    assert len(suggest_zones("a")) == 25
    assert all(find_zone(name).key == name for name in suggest_zones(""))


@pytest.mark.parametrize(
    ("code", "typed", "name"),
    [
        ("de", "Wien", "Europe/Vienna"),
        ("de", "Mitteleuropäische Zeit", "Europe/Berlin"),
        ("de", "Vienna", "Europe/Vienna"),
        ("es", "ciudad de mexico", "America/Mexico_City"),
        ("fr", "Belgique", "Europe/Brussels"),
        ("pt_BR", "Lisboa", "Europe/Lisbon"),
        ("pt_BR", "horário de Brasília", "America/Sao_Paulo"),
    ],
)
def test_a_zone_is_found_by_its_name_in_the_readers_language(code, typed, name):
    with speaking(find_language(code)):
        assert find_zone(typed).key == name
        assert name in suggest_zones(typed[:-1])


@pytest.mark.parametrize(
    ("typed", "fits", "does_not"),
    [
        ("15:02", "Europe/Paris", "Europe/London"),
        ("7:28 pm", "Asia/Kolkata", "Asia/Kathmandu"),
        ("4am", "Pacific/Honolulu", "Europe/Athens"),
        ("9:00", "America/New_York", "America/Chicago"),
        ("9:00", "Asia/Bangkok", "Asia/Singapore"),
    ],
)
def test_zones_are_found_by_the_time_there(typed, fits, does_not):
    assert fits in zones_showing(typed, NOW)
    assert does_not not in zones_showing(typed, NOW)
