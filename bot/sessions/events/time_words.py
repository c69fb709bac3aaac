"""Turns the reader's own words for days and times into the few English ones that a start is read in."""

import re
from collections.abc import Sequence

from babel.dates import get_day_names, get_month_names

from games.core.language import cached_by_language, pgettext, spoken
from games.core.words import simplified

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
UNKNOWN_TO_BABEL = {"weds": "wednesday", "sonnabend": "saturday"}


def in_english(typed: str, weekdays: Sequence[str] = WEEKDAYS, months: Sequence[str] = MONTHS) -> str:
    month_words, meanings = _month_words(tuple(months)), vocabulary(tuple(weekdays), tuple(months))
    whole_days = "|".join(_plain(name).split()[0] for name in get_day_names(locale=spoken().locale).values())
    # "Fridays", and "Freitagabend".
    text = re.sub(rf"({whole_days})s?", r"\1 ", _plain(typed))
    # After a day's number, "mar" is not martes, and "dez" is not ten.
    text = re.sub(
        rf"(?<![0-9:.])([0-9]{{1,2}})(?:\.|er|o|°)? ?(?:de )?({'|'.join(month_words)})\b",
        lambda date: f"{date[1]} {month_words[date[2]]}",
        " ".join(text.split()),
    )
    longest_first = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    text = re.sub(rf"(?<![a-z])(?:{longest_first})(?![a-z])", lambda word: f" {meanings[word[0]]} ", text)
    text = re.sub(r"\ba +(?=minutes|h|days|weeks|oclock)", "1 ", text)
    # In "Freitag morgen", the word for tomorrow is the morning.
    return " ".join(text.split()).replace("day tomorrow", "day morning")


@cached_by_language(16)
def vocabulary(weekdays: tuple[str, ...] = WEEKDAYS, months: tuple[str, ...] = MONTHS) -> dict[str, str]:
    """What each word or phrase of the reader's means."""
    words = _month_words(months) | UNKNOWN_TO_BABEL
    for width in ("abbreviated", "wide"):
        for number, name in get_day_names(width, locale=spoken().locale).items():
            # Portuguese leaves the "-feira" off in speech.
            words |= dict.fromkeys(_short_forms(_plain(name).split()[0]), weekdays[number])
    for english, listed in _catalogue_words().items():
        words |= {_plain(word): english for word in listed.split(",")}
    # Translators: the numbers from 1 to 23, then 30 and 45.
    numbers = pgettext(
        "typed time",
        "one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, "
        "fifteen, sixteen, seventeen, eighteen, nineteen, twenty, twenty-one, twenty-two, twenty-three, "
        "thirty, forty-five",
    )
    for number, word in zip((*range(1, 24), 30, 45), numbers.split(","), strict=True):
        words[_plain(word)] = str(number)
    return words


@cached_by_language(16)
def _month_words(months: tuple[str, ...]) -> dict[str, str]:
    names = get_month_names(locale=spoken().locale)
    return {form: month for n, month in enumerate(months, 1) for form in _short_forms(_plain(names[n]))}


def _short_forms(name: str) -> list[str]:
    return [name, *(name[:length] for length in range(3, len(name)))]


def _catalogue_words() -> dict[str, str]:
    # Translators: here and in each "typed time", list with commas what people would type for it.
    today = pgettext("typed time", "today")
    return {
        "today": today,
        "today morning": pgettext("typed time", "this morning"),
        "today night": pgettext("typed time", "tonight, tonite"),
        "tomorrow": pgettext("typed time", "tomorrow, tmrw, tmr, tmw, tomorow, tommorow, tommorrow"),
        "overmorrow": pgettext("typed time", "day after tomorrow"),
        "morning": pgettext("typed time", "morning, mornings, in the morning"),
        "noon": pgettext("typed time", "noon, midday"),
        "afternoon": pgettext("typed time", "afternoon, afternoons, in the afternoon"),
        "evening": pgettext("typed time", "evening, evenings, eve, in the evening"),
        "night": pgettext("typed time", "night, nights"),
        "midnight": pgettext("typed time", "midnight"),
        "next": pgettext("typed time", "next"),
        # Translators: as in "in 30 minutes".
        "in": pgettext("typed time", "in"),
        # Translators: as in "in an hour".
        "a": pgettext("typed time", "a, an"),
        "15 minutes": pgettext("typed time", "a quarter of an hour"),
        "30 minutes": pgettext("typed time", "half an hour, a half hour"),
        "minutes": pgettext("typed time", "minute, minutes"),
        "hours": pgettext("typed time", "hour, hours"),
        "days": pgettext("typed time", "day, days"),
        "weeks": pgettext("typed time", "week, weeks"),
        # Translators: what follows both a time of day and a number of hours.
        "h": pgettext("typed time", "h"),
        "oclock": pgettext("typed time", "o'clock"),
        "+30": pgettext("typed time", "half past, and a half"),
        "+15": pgettext("typed time", "quarter past, a quarter past"),
        "-15": pgettext("typed time", "quarter to, a quarter to"),
        # Translators: half an hour before the hour that is named, as the German "halb".
        "-30": pgettext("typed time", "half to"),
        # Translators: what comes before a time of day.
        "at": pgettext("typed time", "at, around"),
        # Translators: what comes before the day of a month.
        "the": pgettext("typed time", "the"),
        # Translators: small words that can be left out of a date or a time.
        "": pgettext("typed time", "on, of, this, coming, and, every, each, from now"),
    }


def _plain(text: str) -> str:
    text = simplified(text.replace("’", "'")).replace("@", " at ")
    text = re.sub(r"(?<![a-z])([ap])\.? ?m\b|(?<=[0-9])([ap])\b", r"\1\2m", text)
    return " ".join(re.sub(r",|(?<=[a-z])(?:\.|-(?=[a-z]))|(?<=[0-9])t(?=[0-9])", " ", text).split())
