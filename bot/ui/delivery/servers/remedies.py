"""Tells an admin why Discord refused a request, and what will mend it."""

import discord

from bot.ui.delivery.requests.absence import known_absence, possible_absence
from games.core.language import N_, _, ngettext
from games.core.words import listed

NO_ACCESS, MISSING_PERMISSION, UNKNOWN_SERVER = 50001, 50013, 10004

_AUTOMOD = N_("AutoMod blocked me. Exempt my role or this channel, in Server Settings under AutoMod.")
_TOO_MANY_THREADS = N_("This server has as many active threads as Discord allows. Close some.")
_TOO_SLOW = N_("Discord no longer took my answer to this command. Check again.")
_SLOW_DOWN = N_("Discord is asking me to slow down here. Check again in a few minutes.")

# A Fault says what play does next, and so joins errors whose causes differ.
_BY_CODE = {
    10003: N_("The channel or thread was deleted during the check. Check again."),
    10008: N_("My message was deleted at once. If another bot clears this channel, exempt me from it."),
    10015: _TOO_SLOW,
    50024: N_("Discord does not allow that in this kind of channel. Play in a text channel."),
    50027: _TOO_SLOW,
    50083: N_("This thread is closed. Send a message in it to open it again."),
    160005: N_("This thread is locked. Unlock it, or play somewhere else."),
    160006: _TOO_MANY_THREADS,
    160007: _TOO_MANY_THREADS,
    200000: _AUTOMOD,
    200001: _AUTOMOD,
    400001: N_(
        "Discord is limiting uploads in this server, and no permission changes that. "
        "Play goes on in text until Discord lifts the limit."
    ),
}


def remedy(error: Exception, interaction: discord.Interaction, missing: list[str]) -> str:
    """`missing` are the permissions that the request needed, and the bot lacks."""
    if isinstance(error, discord.RateLimited):
        return _(_SLOW_DOWN)
    if not isinstance(error, discord.HTTPException):
        return _("I could not reach Discord. If that lasts, tell the bot's operator.")
    if error.code in (NO_ACCESS, MISSING_PERMISSION, UNKNOWN_SERVER):
        return _way_in(error.code, interaction, missing)
    if error.code in _BY_CODE:
        return _(_BY_CODE[error.code])
    if error.status == 429:
        return _(_SLOW_DOWN)
    if error.status >= 500:
        return _("Discord had a fault of its own. Check again in a few minutes.")
    return _(
        "Discord refused my request with status {status}, code {code}. Tell the bot's operator.",
        status=error.status,
        code=error.code,
    )


def permissions_remedy(missing: list[str]) -> str:
    return ngettext(
        "Give me the {names} permission in this channel.",
        "Give me the {names} permissions in this channel.",
        len(missing),
        names=listed(map(_, missing)),
    )


def _way_in(code: int, interaction: discord.Interaction, missing: list[str]) -> str:
    if absence := known_absence(interaction):
        return absence.advice
    if missing:
        return permissions_remedy(missing)
    if code == NO_ACCESS and (absence := possible_absence(interaction)):
        return absence.advice
    return _(
        "Discord refused me with code {code}, though I seem to have the permissions. "
        "Make sure that I am not timed out, and check again.",
        code=code,
    )
