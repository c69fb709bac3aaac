"""Lists, figures and typed names. `count` and `verdict` are English only, so no player reads them."""

import re
from collections.abc import Iterable

from games.core.language import _


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """`joiner` is "and" or "or"."""
    *rest, last = list(items) or [""]
    if not rest:
        return last
    if joiner == "or":
        return _("{others} or {last}", others=", ".join(rest), last=last)
    if joiner == "and":
        return _("{others} and {last}", others=", ".join(rest), last=last)
    return f"{', '.join(rest)} {joiner} {last}"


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
    return f"{min(max(whole, 1), 99) if 0 < chance < 1 else whole}%"


def folded(name: str) -> str:
    """A typed name without what makes no difference: letter case, spaces, `_` and `-`."""
    return re.sub(r"[\s_-]+", "", name.casefold().replace("&", "and"))


def quoted(typed: str) -> str:
    """Someone's own words, cut to fit on one line of a refusal."""
    line = "".join(character for character in " ".join(typed.split()) if character.isprintable())
    return f'"{line[:40]}…"' if len(line) > 40 else f'"{line}"'
