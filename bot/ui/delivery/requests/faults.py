"""What Discord's errors mean to us."""

from enum import Enum, auto

import aiohttp
import discord

DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)


class Fault(Enum):
    PASSING = auto()
    CHANNEL_GONE = auto()
    MESSAGE_GONE = auto()
    MESSAGE_FROZEN = auto()
    TOKEN_DEAD = auto()
    ALREADY_ANSWERED = auto()
    NO_ACCESS = auto()
    MISSING_PERMISSION = auto()
    UPLOADS_LIMITED = auto()
    CONTENT_REFUSED = auto()
    WORDS_BLOCKED = auto()

    @property
    def may_be_the_picture(self) -> bool:
        return self in (Fault.MISSING_PERMISSION, Fault.UPLOADS_LIMITED, Fault.CONTENT_REFUSED)


_BY_CODE = {
    10003: Fault.CHANNEL_GONE,
    10004: Fault.CHANNEL_GONE,  # the whole server
    160005: Fault.CHANNEL_GONE,  # a locked thread, where nobody can play on
    10008: Fault.MESSAGE_GONE,
    30046: Fault.MESSAGE_FROZEN,  # an old message, edited too often
    50083: Fault.MESSAGE_FROZEN,  # an archived thread, which a new message wakes
    10015: Fault.TOKEN_DEAD,
    10062: Fault.TOKEN_DEAD,
    50027: Fault.TOKEN_DEAD,
    40060: Fault.ALREADY_ANSWERED,
    50001: Fault.NO_ACCESS,
    50013: Fault.MISSING_PERMISSION,
    50035: Fault.CONTENT_REFUSED,
    200000: Fault.WORDS_BLOCKED,  # by AutoMod
    400001: Fault.UPLOADS_LIMITED,
}


def fault_of(error: Exception) -> Fault:
    # Error 30046 comes as a long 429, and discord.py keeps its code from us.
    if isinstance(error, discord.RateLimited):
        return Fault.MESSAGE_FROZEN
    if not isinstance(error, discord.HTTPException):
        return Fault.PASSING
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status == 429 or error.status >= 500:
        return Fault.PASSING
    return Fault.NO_ACCESS if error.status in (401, 403, 404) else Fault.CONTENT_REFUSED


def backoff(failures: int) -> float:
    return float(min(2 ** (failures - 1), 300))
