"""Lists, figures and typed names. `count` and `verdict` are English only, so no player reads them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from games.core.language import _, cached_by_language, spoken


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """`joiner` is "and" or "or"."""
    *rest, last = list(items) or [""]
    if not rest:
        return last
    return _list_pattern(len(rest) + 1, joiner).format(*rest, last)


@cached_by_language(256)
def _list_pattern(length: int, joiner: str) -> str:
    blanks = ["{}"] * length
    if joiner in ("and", "or"):
        return format_list(blanks, "or" if joiner == "or" else "standard", spoken().locale)
    return f"{', '.join(blanks[1:])} {joiner} {{}}"


def labelled(label: str, value: object) -> str:
    """Some languages put a space before the colon."""
    return _("{label}: {value}", label=label, value=value)


def numeral(number: int) -> str:
    """With a true minus sign."""
    return f"−{-number}" if number < 0 else str(number)


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else numeral(number)


def verdict(lead: int) -> str:
    """What a final lead comes to, as a verb."""
    return f"win by {lead}" if lead > 0 else f"lose by {-lead}" if lead < 0 else "draw"


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    whole = round(chance * 100)
    return whole_percent(min(max(whole, 1), 99) if 0 < chance < 1 else whole)


@cached_by_language(1024)
def whole_percent(number: int) -> str:
    return format_percent(Decimal(number) / 100, locale=spoken().locale)


@cached_by_language(2048)
def decimal(number: float, pattern: str = "0.#") -> str:
    """To one place, which is left out if it is 0. The pattern `0.0` keeps it."""
    return format_decimal(round(number, 1), pattern, spoken().locale)


def folded(name: str) -> str:
    """A typed name without what makes no difference: letter case, spaces, `_` and `-`."""
    return re.sub(r"[\s_-]+", "", name.casefold().replace("&", "and"))


def simplified(typed: str) -> str:
    """Without capitals, accents or extra spaces, which people on phones do not mind."""
    letters = unicodedata.normalize("NFKD", typed.casefold())
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def quoted(typed: str) -> str:
    """Someone's own words, cut to fit on one line of a refusal."""
    line = "".join(character for character in " ".join(typed.split()) if character.isprintable())
    return f'"{line[:40]}…"' if len(line) > 40 else f'"{line}"'
