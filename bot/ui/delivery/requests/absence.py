"""Commands also come from where the bot is no member, and there no permission would help it."""

from dataclasses import dataclass

import discord

from bot.ui.delivery.requests.permissions import INVITED_WITH
from games.core.errors import Refusal
from games.core.language import _


class NotAMember(Refusal):
    pass


@dataclass(frozen=True, slots=True)
class NotInServer:
    """The app was installed without the `bot` scope."""

    application_id: int

    @property
    def advice(self) -> str:
        return _(
            "Only my commands were added to this server, so I cannot post here. "
            "An admin can [add me as a member]({link}).",
            link=discord.utils.oauth_url(self.application_id, permissions=INVITED_WITH),
        )


@dataclass(frozen=True, slots=True)
class NotInThread:
    bot_id: int

    @property
    def advice(self) -> str:
        return _(
            "I am not in this private thread. To add me, mention {me} in a message here.",
            me=f"<@{self.bot_id}>",
        )


Absence = NotInServer | NotInThread


def known_absence(interaction: discord.Interaction) -> Absence | None:
    """The gateway names every server that the bot is in, and every active thread that it may see."""
    if interaction.guild_id is None:
        return None
    server, thread = interaction.client.get_guild(interaction.guild_id), interaction.channel
    if server is None:
        return NotInServer(interaction.application_id)
    if server.unavailable or not isinstance(thread, discord.Thread):
        return None
    return None if thread.archived or server.get_thread(thread.id) else possible_absence(interaction)


def possible_absence(interaction: discord.Interaction) -> NotInThread | None:
    """What would explain a refusal. discord.py still lists a thread that the bot was removed from."""
    thread, held, me = interaction.channel, interaction.app_permissions, interaction.client.user
    is_private = isinstance(thread, discord.Thread) and thread.is_private()
    if me and is_private and held.view_channel and not held.manage_threads:
        return NotInThread(me.id)
    return None
