"""Turns the reader's own words for days and times into the English ones that `when` reads."""

import re
from collections.abc import Sequence

from babel.dates import get_day_names, get_month_names

from games.core.language import pgettext, spoken
from games.core.words import simplified


def in_english(typed: str, weekdays: Sequence[str], months: Sequence[str]) -> str:
    meanings = _calendar_words(weekdays, months) | {
        _plain(word): english for english, words in _catalogue_words().items() for word in words.split(",")
    }
    longest_first = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    return re.sub(
        rf"(?<![a-z])(?:{longest_first})(?![a-z])", lambda word: f" {meanings[word[0]]} ", _plain(typed)
    )


def _calendar_words(weekdays: Sequence[str], months: Sequence[str]) -> dict[str, str]:
    """Where a weekday and a month are cut to the same letters, the weekday has them."""
    locale, words = spoken().locale, {}
    for width in ("abbreviated", "wide"):
        for number, name in get_month_names(width, locale=locale).items():
            words[_plain(name).removesuffix(".")] = months[number - 1]
        for number, name in get_day_names(width, locale=locale).items():
            # Portuguese leaves the "-feira" off in speech.
            for form in (name.removesuffix("."), name.partition("-")[0]):
                words[_plain(form)] = weekdays[number]
    return words


def _catalogue_words() -> dict[str, str]:
    # Translators: here and in each "typed time", list with commas what people would type for it.
    today = pgettext("typed time", "today")
    return {
        "today": today,
        "tonight": pgettext("typed time", "tonight"),
        "tomorrow": pgettext("typed time", "tomorrow"),
        "noon": pgettext("typed time", "noon"),
        "midnight": pgettext("typed time", "midnight"),
        "next": pgettext("typed time", "next"),
        # Translators: as in "in 30 minutes".
        "in": pgettext("typed time", "in"),
        # Translators: as in "in an hour".
        "1": pgettext("typed time", "a, an"),
        "30 minutes": pgettext("typed time", "half an hour"),
        "minutes": pgettext("typed time", "minute, minutes"),
        "h": pgettext("typed time", "hour, hours"),
        "days": pgettext("typed time", "day, days"),
        "weeks": pgettext("typed time", "week, weeks"),
        # Translators: what follows an hour before noon.
        "am": pgettext("typed time", "in the morning"),
        # Translators: what follows an hour after noon.
        "pm": pgettext("typed time", "in the afternoon, in the evening"),
        # Translators: small words that can be left out of a date or a time.
        "": pgettext("typed time", "at, on, the, of, this, and, o'clock"),
    }


def _plain(text: str) -> str:
    return simplified(text.replace("’", "'"))
