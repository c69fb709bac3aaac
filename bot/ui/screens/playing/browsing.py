"""Where someone is in choosing a move. It travels in the ids of their buttons, so it outlasts a restart."""

from dataclasses import dataclass

from bot.ui.ids import Press
from games.core.scene import Path

DETAILS = "d"


@dataclass(frozen=True, slots=True)
class Browsing:
    """`hint` is a move's code, and `notice` is said once. `reading` is a page of the rules."""

    picked: Path = ()
    page: int = 0
    notice: str = ""
    hint: str = ""
    details: bool = False
    reading: int | None = None

    @classmethod
    def read(cls, press: Press, *, paged: bool = False) -> "Browsing":
        """From `<decision>:<path>`, then the page if there is one, and then what is carried."""
        details, hint, *_rest = *press.arguments[3 if paged else 2 :], "", ""
        picked = tuple(press.text(1).split(".")) if press.text(1) else ()
        return cls(picked, press.number(2) if paged else 0, hint=hint, details=details == DETAILS)

    @property
    def carried(self) -> tuple[str, ...]:
        """What lasts from one step of a move to the next."""
        return (DETAILS if self.details else "", self.hint) if self.details or self.hint else ()

    def arguments(self, decision: int) -> tuple[object, ...]:
        return (decision, ".".join(self.picked), *self.carried)
