"""What must be set in Discord's developer portal for an install of the bot to work."""

from collections.abc import Iterator

import discord

from bot.settings import BadSetting
from bot.ui.delivery.requests.permissions import INVITED_WITH


def check_install(application: discord.AppInfo) -> str:
    """Says what Discord's Add App button does, or refuses with everything that needs changing."""
    if changes := list(_changes(application)):
        raise BadSetting(f"In the developer portal: {' '.join(changes)}")
    if application.custom_install_url:
        return "Add App opens your custom URL, which is not checked"
    if _default_install(application):
        return "Add App adds the bot with the permissions that it needs"
    return "there are no default install settings, so use the link that `cardhall run` prints"


def _changes(application: discord.AppInfo) -> Iterator[str]:
    if application.interactions_endpoint_url:
        yield "Clear Interactions Endpoint URL, which sends presses elsewhere."
    if application.bot_require_code_grant:
        yield "On Bot, turn off Requires OAuth2 Code Grant, which keeps the bot from joining."
    if application.user_integration_config:
        yield "On Installation, turn User Install off and keep Guild Install on."
    if install := _default_install(application):
        if "bot" not in install.scopes:
            yield "Under Default Install Settings, add the scope bot, or Add App leaves the bot out."
        if missing := _missing(install.permissions):
            yield f"Under Default Install Settings, allow {', '.join(missing)}."


def _default_install(application: discord.AppInfo) -> discord.AppInstallParams | None:
    if application.custom_install_url:
        return None
    if (in_servers := application.guild_integration_config) and in_servers.oauth2_install_params:
        return in_servers.oauth2_install_params
    return application.install_params


def _missing(granted: discord.Permissions) -> list[str]:
    if granted.administrator:
        return []
    return [_portal_name(flag) for flag, lacking in INVITED_WITH & ~granted if lacking]


def _portal_name(flag: str) -> str:
    if flag == "read_messages":
        return "View Channels"
    return flag.replace("_", " ").title().replace(" In ", " in ")
