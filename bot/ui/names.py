"""Shows people's own words literally."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from bot.art.lettering import can_set
from bot.table import FORGOTTEN, Table
from bot.ui.lookalikes import look_of
from games.computer.levels import Level
from games.core.game import Seat
from games.core.language import N_, _, cached_by_language, pgettext
from games.core.scene import named

_LEVELS = {
    Level.RANDOM: N_("random"),
    Level.EASY: N_("easy"),
    Level.NORMAL: N_("normal"),
    Level.HARD: N_("hard"),
}
# The same in every language, and short enough for a badge.
COMPUTER_NAMES = (
    "Ada",
    "Otto",
    "Nova",
    "Hugo",
    "Luna",
    "Milo",
    "Iris",
    "Nico",
    "Vera",
    "Theo",
    "Zoe",
    "Remy",
)
COMPUTER_MARK = "🤖"
LETTERS_ON_A_BADGE = 7
LETTERS_IN_A_CROWD = 10
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]():@.-]|/(?=[a-z])")
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@lru_cache(maxsize=4096)
def one_line(text: str) -> str:
    """Without line breaks, control characters, or marks that would reverse the text that follows."""
    return "".join(
        character
        for character in " ".join(text.split())
        if unicodedata.category(character) not in ("Cc", "Cs")
        and unicodedata.bidirectional(character) not in _REORDERING
    )


@lru_cache(maxsize=4096)
def literal(text: str) -> str:
    """Markdown that reads exactly as `text`: no styling, link, emoji code, mention or command."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text)).replace("@", "@\N{ZERO WIDTH SPACE}")


def visible_name(name: str) -> str:
    """A person's name as literal markdown, with a word in place of one that cannot be seen."""
    return literal(_spoken_name(name))


def short_name(name: str) -> str:
    """For where there are too many for a line each."""
    if name == FORGOTTEN or len(name := one_line(name)) <= LETTERS_IN_A_CROWD:
        return visible_name(name)
    return visible_name(name[: LETTERS_IN_A_CROWD - 1] + "…")


def _spoken_name(name: str) -> str:
    if name == FORGOTTEN:
        return _("Forgotten player")
    return name if look_of(name) else _("Player")


def computer_name(persona: int) -> str:
    generation, place = divmod(persona, len(COMPUTER_NAMES))
    return f"{COMPUTER_MARK} {COMPUTER_NAMES[place]}{generation + 1 if generation else ''}"


@lru_cache(maxsize=4096)
def _badge_name(name: str) -> str:
    """Its first word, cut to fit a badge. It is empty if the font cannot set that, or it has no letter."""
    letters = "".join(
        each for each in unicodedata.normalize("NFKC", name) if unicodedata.category(each) != "Cf"
    )
    found = re.search(r"[^\W_]+(?:['’-][^\W_]+)*", letters)
    word = found[0] if found else ""
    if not (any(map(str.isalpha, word)) and all(map(can_set, word))):
        return ""
    return word if len(word) <= LETTERS_ON_A_BADGE else f"{word[: LETTERS_ON_A_BADGE - 1]}…"


@cached_by_language(4096)
def _on_badges(names: tuple[str, ...]) -> tuple[str, ...]:
    """Empty for a name that would not tell its seat from another, or from the reader's."""
    short = tuple(map(_badge_name, names))
    looks = Counter(map(look_of, (*short, pgettext("badge", "You"))))
    return tuple(name if looks[look_of(name)] == 1 else "" for name in short)


def level_name(level: Level) -> str:
    return _(_LEVELS[level])


def badge(seat: Seat) -> str:
    """The same number as on the seat's badge in pictures. Only single digits have a keycap."""
    if seat >= 9:
        return f"({seat + 1})"
    return f"{seat + 1}\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"


@dataclass(frozen=True, slots=True)
class Names:
    """`anonymous` leaves out all that people wrote, for when Discord refuses it or it does not fit."""

    table: Table
    anonymous: bool = False

    def bare(self, seat: Seat) -> str:
        return literal(self._plain(seat))

    def __call__(self, seat: Seat) -> str:
        """It has the seat's number where the picture has that in place of a name."""
        name = f"**{self.bare(seat)}**"
        return name if self.pictured[seat] else f"{badge(seat)} {name}"

    @property
    def pictured(self) -> tuple[str, ...]:
        """The name on each seat's badge, or nothing where that has the seat's number."""
        return _on_badges(tuple(map(self._own_name, range(len(self.table.players)))))

    def fill(self, text: str) -> str:
        return named(text, self)

    def distinct(self, seat: Seat) -> str:
        """For where there is no picture."""
        return f"{badge(seat)} {self.bare(seat)}" if self._has_twin(seat) else self.bare(seat)

    def in_a_crowd(self, seat: Seat) -> str:
        """Short, where there are too many for a line each."""
        name = self._plain(seat)
        return self.distinct(seat) if len(name) <= LETTERS_IN_A_CROWD else short_name(name)

    def in_a_menu(self, seat: Seat) -> str:
        """Menus show no markdown, so nothing is escaped."""
        return f"{badge(seat)} {self._plain(seat)}" if self._has_twin(seat) else self._plain(seat)

    @property
    def stake(self) -> str:
        if self.anonymous or not self.table.stake:
            return ""
        return "🎁 " + _("Playing for: {stake}", stake=literal(self.table.stake))

    def _plain(self, seat: Seat) -> str:
        player = self.table.players[seat]
        if not player.is_person:
            return computer_name(self.table.persona(seat))
        return _("Player") if self.anonymous else one_line(_spoken_name(player.name))

    def _own_name(self, seat: Seat) -> str:
        """Empty where words have only something like "Player"."""
        player = self.table.players[seat]
        nameless = self.anonymous or player.name == FORGOTTEN or not look_of(player.name)
        return "" if player.is_person and nameless else self._plain(seat)

    def _has_twin(self, seat: Seat) -> bool:
        looks = [look_of(self._plain(other)) for other in range(len(self.table.players))]
        return looks.count(looks[seat]) > 1
