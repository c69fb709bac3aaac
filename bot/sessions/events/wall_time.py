"""Reads a day and a time of day from the words that `time_words` gives."""

import re
from datetime import date, datetime, time, timedelta

from bot.sessions.events.time_words import MONTHS, WEEKDAYS
from games.core.language import N_, spoken

NIGHT_ENDS = 5
WEEK = timedelta(weeks=1)
DAYS_AHEAD = {"": 0, "today": 0, "tomorrow": 1, "overmorrow": 2}
LATE = {"evening", "night", "midnight"}
PARTS_OF_DAY = {"morning", "noon", "afternoon", *LATE}
MINUTES_OFF = {"+30", "+15", "-15", "-30"}
# The last hour that "8:30" leaves in doubt. The other languages write a 24-hour clock.
TWELVE_HOUR_CLOCKS = {"en": 12, "es": 9}

CLOCK = (
    r"(?P<hour>[0-9]{1,2})"
    r"(?:(?:[:.]| ?h ?| oclock |(?=[0-9]{2} ?[ap]m))(?P<minute>[0-5][0-9])(?::00| ?m(?:in|inutes)?)?)?"
    r" ?(?P<mark>h|hrs|oclock)? ?(?P<half>[ap]m)?"
)
DAY_NUMBER = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)"
MONTH = rf"(?P<month>{'|'.join(MONTHS)})"
YEAR = r"(?: (?P<year>20[0-9]{2}))?"
# 20.30 and 20.00 can only be times.
FIGURES = r"([0-9]{1,2})([-/]|\.(?!00|1[3-9]|[2-5][0-9]))([0-9]{1,2})(?:\2((?:20)?[0-9]{2})|\.)?"

UNREADABLE = N_("I cannot read “{typed}” as a time. Try 20:00, friday 8pm or in 30 minutes.")
DATE_OR_TIME = N_("“{typed}” could be a date or a time. Give a time with a colon, such as 20:00.")


class StartFault(Exception):
    """Its message is not yet translated, and has a blank for what was typed."""


def wall_times(text: str, local: datetime) -> tuple[list[datetime], str]:
    """All that `text` could mean when the clocks show `local`, and the message that says why, if several."""
    words = _marked(text).split()
    parts = PARTS_OF_DAY.intersection(words)
    minutes_off = sum(int(word) for word in words if word in MINUTES_OFF)
    words = [word for word in words if word not in {"at", "the", *PARTS_OF_DAY, *MINUTES_OFF}]
    if _days(" ".join(words), local.date()):
        if not parts & {"noon", "midnight"}:
            raise StartFault(N_("“{typed}” has no time of day. Add one, such as 20:00 or 8pm."))
        words.append("12")
    day_words, clock = _day_and_clock(words, local.date())
    days, hours = _days(day_words, local.date()), _hours(clock, parts, day_words)
    if day_words in WEEKDAYS and text in [f"{day_words} {(days[0] + WEEK * n).day}" for n in range(3)]:
        raise StartFault(DATE_OR_TIME)
    doubt = N_("“{typed}” could be morning or evening. Add am or pm.")
    if hours[0] >= 24 and day_words in ("", "today"):
        day_words, hours = "", [hours[0] - 24]
    elif hours[0] > 24 or (hours == [24] and parts == {"midnight"}):
        hours.append(hours[0] - 24)
        doubt = N_("“{typed}” could mean either end of that day. Try 23:59.")
    if len(days) > 1 and "next" in words:
        doubt = N_("“{typed}” could mean two dates. Name the date: 12 March 8pm.")
    elif len(days) > 1:
        doubt = N_("Day and month can be mixed up in “{typed}”. Name the month: 12 March 8pm.")
    times = [timedelta(hours=hour, minutes=int(clock["minute"] or 0) + minutes_off) for hour in hours]
    walls = [datetime.combine(day, time(), local.tzinfo) + each for day in days for each in times]
    return [_coming(wall, day_words, local) for wall in walls], doubt


def _marked(text: str) -> str:
    """Writes the day of a month as 16th and a time as 16:01, wherever the words around them tell which."""
    text = re.sub(r"\bat ([0-9]{1,2})\.([0-9]{2})\b", r"at \1:\2", text)
    text = re.sub(r"\bthe ([0-9]{1,2})(?![^ ])", r"\1th", text)
    text = re.sub(r"(?<=day )([0-9]{1,2})(?= at (?:[0-9]|noon|midnight)| [0-9]+ ?[:h])", r"\1th", text)
    if re.fullmatch(rf"(?:(?:the|{'|'.join(WEEKDAYS)}) )*[0-9]{{1,2}}\.(?:0[1-9]|1[0-2])", text):
        raise StartFault(DATE_OR_TIME)
    return text


def _day_and_clock(words: list[str], today: date) -> tuple[str, re.Match[str]]:
    for cut in range(len(words)):
        first, last = " ".join(words[:cut]), " ".join(words[cut:])
        for day_words, clock_words in ((first, last), (last, first)):
            if (clock := re.fullmatch(CLOCK, clock_words)) and _days(day_words, today):
                return day_words, clock
    raise StartFault(UNREADABLE)


def _coming(wall: datetime, day_words: str, local: datetime) -> datetime:
    """A time that has only just gone is a slip, and is not put off."""
    if wall >= local - timedelta(hours=1):
        return wall
    if day_words in WEEKDAYS:
        return wall + WEEK
    return wall if day_words else wall + timedelta(days=1)


def _days(text: str, today: date) -> list[date]:
    """Empty if `text` is not the name of a day."""
    if text in DAYS_AHEAD:
        return [today + timedelta(days=DAYS_AHEAD[text])]
    if ahead := re.fullmatch(r"in ([0-9]{1,3}) (days|weeks)", text):
        return [today + timedelta(**{ahead[2]: int(ahead[1])})]
    named = next((word for word in text.split() if word in WEEKDAYS), None)
    if named is None:
        return _dates(text, today)
    weekday, rest = WEEKDAYS.index(named), " ".join(text.replace(named, "", 1).split())
    coming = today + timedelta(days=(weekday - today.weekday()) % 7)
    if not rest:
        return [coming]
    if rest == "next":
        return [coming, coming + WEEK]
    if rest in ("next weeks", "weeks next"):
        return [today + timedelta(days=7 + weekday - today.weekday())]
    dates = _dates(rest, today)
    agreeing = [day for day in dates if day.weekday() == weekday]
    if dates and not agreeing:
        raise StartFault(N_("The weekday and the date in “{typed}” disagree. Give just one."))
    return agreeing


def _dates(text: str, today: date) -> list[date]:
    written = re.fullmatch(f"{DAY_NUMBER}? {MONTH}{YEAR}", text) or re.fullmatch(
        f"{MONTH} {DAY_NUMBER}?{YEAR}", text
    )
    if written:
        return [_date(written["year"], MONTHS.index(written["month"]) + 1, int(written["day"]), today)]
    if iso := re.fullmatch(r"(20[0-9]{2})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text):
        return [_date(iso[1], int(iso[2]), int(iso[3]), today)]
    if figures := re.fullmatch(FIGURES, text):
        day, month = int(figures[1]), int(figures[3])
        # Only readers of English put the month first, and only some of them.
        orders = {(month, day), (day, month)} if spoken().code == "en" else {(month, day)}
        possible = [order for order in orders if order[0] <= 12] or [(month, day)]
        return sorted(_date(figures[4], *order, today) for order in possible)
    if alone := re.fullmatch(DAY_NUMBER, text):
        day = int(alone["day"])
        return [_date(None, today.month if day >= today.day else today.month % 12 + 1, day, today)]
    return []


def _date(year: str | None, month: int, day: int, today: date) -> date:
    # With no year, the nearest such date, so that yesterday's is called past and not a year away.
    nearest = today.year + round((today.month - month) / 12)
    try:
        return date(2000 + int(year) % 100 if year else nearest, month, day)
    except ValueError:
        raise StartFault(N_("The date in “{typed}” does not exist. Check the day.")) from None


def _hours(clock: re.Match[str], parts: set[str], day_words: str) -> list[int]:
    """Counted from the start of the day that was named, so its night runs past 24."""
    hour, half = int(clock["hour"]), clock["half"]
    if hour > (12 if half == "am" or "morning" in parts else 24) or (half == "pm" and hour == 0):
        raise StartFault(N_("The hour in “{typed}” does not exist. Try 20:00 or 8pm."))
    small_hours = hour < NIGHT_ENDS and (half == "am" or ("night" in parts and not half))
    if parts & LATE and (hour in (0, 12) or small_hours):
        return [24 + hour % 12]
    if not 1 <= hour <= 12:
        return [hour]
    if half:
        return [hour % 12 + (12 if half == "pm" else 0)]
    if parts & LATE or (parts & {"noon", "afternoon"} and hour < 10):
        return [hour + 12]
    if parts == {"morning"} and hour == 12:
        return [12, 0]
    return [hour] if parts or _is_24_hour(clock, day_words) else [hour, hour + 12]


def _is_24_hour(clock: re.Match[str], day_words: str) -> bool:
    if "h" in clock[0] or clock["hour"][0] == "0" or (clock["minute"] and re.match("[0-9]{4}", day_words)):
        return True
    is_written_out = bool(clock["minute"] or clock["mark"])
    return is_written_out and int(clock["hour"]) > TWELVE_HOUR_CLOCKS.get(spoken().code, 0)
