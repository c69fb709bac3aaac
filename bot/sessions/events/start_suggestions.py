"""Says a start in words, and guesses at one that is half typed."""

import math
import re
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton, format_time

from bot.sessions.events.time_words import vocabulary
from bot.sessions.events.when import MINUTE, readings
from games.core.language import _, spoken
from games.core.words import simplified

MOST_SUGGESTIONS = 10
MOST_WORDS = 10
LONGEST_GUESSED_AT = 40
USUAL = ("in 15 minutes", "in 1 hour", "20:00", "tomorrow 20:00", "friday 20:00", "saturday 20:00")
ENDINGS = (" 19:00", " 20:00", " 21:00", " minutes", " h", "0", "00")


def moment_in_words(moment: float, zone: ZoneInfo) -> str:
    """Such as "Fri 9 Jan, 8:00 pm (Europe/Berlin)". `read_start` reads it back as the same minute."""
    local, place = datetime.fromtimestamp(moment, zone), zone.key
    if local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset():
        place = f"UTC{local:%z}"
    elif place == "UTC":
        place = _("UTC, as no local time zone is set")
    return f"{format_skeleton('MMMEd', local, locale=spoken().locale)}, {time_in_words(local)} ({place})"


def time_in_words(local: datetime) -> str:
    return format_time(local.time(), "h:mm a" if spoken().code == "en" else "HH:mm", locale=spoken().locale)


def suggested_starts(typed: str, now: float, zone: ZoneInfo) -> list[int]:
    """Whole minutes, as they are shown. There is always one: words that lead nowhere are dropped."""
    moments, words = readings(typed, now, zone), typed[:LONGEST_GUESSED_AT].split()[:MOST_WORDS]
    texts = _completions(" ".join(words))
    while not moments:
        for text in texts if words else USUAL:
            ended = (moment for end in ENDINGS for moment in readings(text + end, now, zone))
            moments += readings(text, now, zone) or ended
        words = words[:-1]
        texts = [" ".join(words)]
    return list(dict.fromkeys(math.ceil(moment / MINUTE) * MINUTE for moment in moments))[:MOST_SUGGESTIONS]


def _completions(text: str) -> list[str]:
    """The text, and the text with each meaning that its last word could grow into."""
    begun = re.fullmatch(r"(.*?)([a-z']+)", simplified(text))
    if not begun or begun[2] in vocabulary():
        return [text]
    grown = {meaning: word for word, meaning in vocabulary().items() if word.startswith(begun[2])}
    return [text, *(begun[1] + word for meaning, word in grown.items() if not meaning.isdigit())]
