"""What the bot needs to be allowed, and what people may see."""

import discord

from games.core.errors import Refusal
from games.core.language import N_, _, ngettext
from games.core.words import listed

INVITED_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    create_public_threads=True,
    create_events=True,
)
# Their chats need Connect too.
VOICED = (discord.VoiceChannel, discord.StageChannel)


class MissingPermission(Refusal):
    def __init__(self, names: list[str]) -> None:
        super().__init__(
            ngettext(
                "I need the {names} permission here. Ask a moderator, or try another channel.",
                "I need the {names} permissions here. Ask a moderator, or try another channel.",
                len(names),
                names=listed(map(_, names)),
            )
        )


class CannotPing(Refusal):
    pass


def missing_to_post(interaction: discord.Interaction) -> list[str]:
    held = interaction.app_permissions
    if isinstance(interaction.channel, discord.Thread):
        sending = {N_("Send Messages in Threads"): held.send_messages_in_threads}
    else:
        sending = {N_("Send Messages"): held.send_messages}
    if isinstance(interaction.channel, VOICED):
        sending[N_("Connect")] = held.connect
    return [
        name for name, granted in ({N_("View Channel"): held.view_channel} | sending).items() if not granted
    ]


def missing_for_threads(interaction: discord.Interaction) -> list[str]:
    held = interaction.app_permissions
    needed = {
        N_("Create Public Threads"): held.create_public_threads,
        N_("Send Messages in Threads"): held.send_messages_in_threads,
    }
    return [name for name, granted in needed.items() if not granted]


def may_create_events(guild: discord.Guild) -> bool:
    """It is held in the whole server, and covers changing and deleting one's own."""
    return not guild.unavailable and guild.me.guild_permissions.create_events


def may_attach(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files


def missing_to_attach(interaction: discord.Interaction) -> list[str]:
    return [] if may_attach(interaction) else [N_("Attach Files")]


def can_see(member: discord.Member, channel: object) -> bool:
    """For a member who was named in a command. Discord sends what they may do in its channel."""
    if member.resolved_permissions is not None:
        return member.resolved_permissions.view_channel
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    return not isinstance(home, discord.abc.GuildChannel) or home.permissions_for(member).view_channel


def may_view(interaction: discord.Interaction, channel_id: int) -> bool:
    """Whether the asker can see a channel or thread of their server. In doubt, they cannot."""
    if channel_id == interaction.channel_id:
        return True
    return isinstance(interaction.user, discord.Member) and is_open_to(interaction.user, channel_id)


def is_open_to(member: discord.Member | discord.Role, channel_id: int) -> bool:
    """Discord does not tell the bot who is in a private thread, so only its moderators are sure to see it."""
    channel = member.guild.get_channel_or_thread(channel_id)
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    if home is None:
        return False
    held = home.permissions_for(member)
    if isinstance(channel, discord.Thread) and channel.is_private():
        return held.view_channel and held.manage_threads
    return held.view_channel


def still_there(guild: discord.Guild | None, channels: tuple[int, ...]) -> tuple[int, ...]:
    """Without those that have been deleted. While the server is out of reach, none is taken for deleted."""
    if guild is None or guild.unavailable:
        return channels
    return tuple(channel_id for channel_id in channels if guild.get_channel(channel_id))


def may_post_in(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    """Where no interaction says what the bot may do. A thread whose channel is unknown counts as closed."""
    if isinstance(channel, discord.Thread):
        return bool(channel.parent) and channel.permissions_for(channel.guild.me).send_messages_in_threads
    held = channel.permissions_for(channel.guild.me)
    return held.view_channel and held.send_messages and (held.connect or not isinstance(channel, VOICED))


def check_may_ping(interaction: discord.Interaction, role: discord.Role) -> None:
    """The bot lends nobody its own right to ring a role."""
    if role.is_default():
        raise CannotPing(_("I never ping everyone. Choose a role that people can take if they want to hear."))
    if not (role.mentionable or interaction.permissions.mention_everyone):
        raise CannotPing(_("You may not ping that role here, so I may not ping it for you."))
    if not (role.mentionable or interaction.app_permissions.mention_everyone):
        raise CannotPing(
            _("I may not ping that role. A moderator can let anyone mention it, in its settings.")
        )
