"""Button ids: `ch:<action>:<table>:<argument>…`. Old messages keep them, so they never change meaning."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, TypeVar

from games.core.errors import Refusal
from games.core.language import _

T = TypeVar("T")

PREFIX = "ch:"
NO_TABLE = 0
LONGEST_ID = 100


class UnknownButton(Refusal):
    def __init__(self) -> None:
        super().__init__(_("I do not know that button. Use /hand or /table to get fresh ones."))


class Action(StrEnum):
    OPEN = "open"
    JOIN = "join"
    DECLINE = "decline"
    READY = "ready"
    OPEN_TO_ALL = "openall"
    LEAVE = "leave"
    ADD_COMPUTER = "computer"
    LEVEL = "level"
    START = "start"
    OPTIONS = "options"
    OPTION = "option"
    PRESET = "preset"
    CLOCK = "clock"
    FRIENDLY = "friendly"
    ASK_STAKE = "askstake"
    STAKE = "stake"
    REMOVE = "remove"
    GAME = "game"
    REMATCH = "rematch"
    ANOTHER_GAME = "another"
    DEAL_ME_IN = "dealmein"
    COUNT_ME_OUT = "countmeout"
    FIND = "find"
    JOIN_FOUND = "joinfound"
    ALERTS = "alerts"
    NEXT_TABLE = "next"
    HAND = "hand"
    TABLE = "table"
    MOVE = "move"
    QUEUE = "queue"
    BACK = "back"
    PAGE = "page"
    HINT = "hint"
    DETAILS = "details"
    SETTING = "setting"
    RETURN = "return"
    ASK_LEAVE = "askleave"
    RESIGN = "resign"
    CANCEL = "cancel"
    RULES = "rules"
    RULES_PAGE = "rulespage"
    LEARN = "learn"
    LESSON = "lesson"
    LESSON_PAGE = "lessonpage"
    HELP = "help"
    BOARD = "board"
    BOARD_MENU = "boardmenu"
    SHARE_BOARD = "shareboard"
    STATS = "stats"
    SHARE_STATS = "sharestats"
    HISTORY = "history"
    REPLAY = "replay"
    REPLAY_STEP = "replaystep"
    REVIEW = "review"
    RETRY = "retry"
    RETRY_BACK = "retryback"
    RETRY_PAGE = "retrypage"
    BETTER_MOVE = "bettermove"
    DOWNLOAD = "download"
    FORGET = "forget"
    SEASON = "season"
    CLOSE = "close"
    LIVE_TABLES = "tables"
    DAILY = "daily"
    DAILY_BOARD = "dailyboard"
    DAILY_SHARE = "dailyshare"
    EVENT_JOIN = "eventjoin"
    EVENT_LEAVE = "eventleave"
    EVENT_START = "eventstart"
    EVENT_COMPUTER = "eventcomputer"
    EVENT_NO_COMPUTER = "eventnocomputer"
    EVENT_TABLE = "eventtable"
    EVENT_STANDINGS = "eventstandings"
    EVENT_CANCEL = "eventcancel"
    EVENT_REMOVE = "eventremove"
    EVENT_EDIT = "eventedit"
    EVENT_WEEKLY = "eventweekly"


def press_id(action: Action, table_id: int = NO_TABLE, *arguments: object) -> str:
    return PREFIX + ":".join(map(str, (action, table_id, *arguments)))


class Press(NamedTuple):
    """A menu's or a form's value follows the arguments in its id."""

    action: Action
    table_id: int
    arguments: tuple[str, ...]

    @classmethod
    def parse(cls, custom_id: str, *values: str) -> "Press":
        try:
            action, table_id, *arguments = custom_id.removeprefix(PREFIX).split(":")
            return cls(Action(action), whole_number(table_id), (*arguments, *values))
        except ValueError:
            raise UnknownButton from None

    def read(self, position: int, kind: Callable[[str], T]) -> T:
        try:
            return kind(self.arguments[position])
        except (IndexError, ValueError):
            raise UnknownButton from None

    def number(self, position: int) -> int:
        return self.read(position, whole_number)

    def text(self, position: int) -> str:
        return self.read(position, str)


def whole_number(text: str) -> int:
    """One that SQLite can hold."""
    if not (text.isascii() and text.isdigit() and int(text) < 1 << 63):
        raise ValueError(text)
    return int(text)
