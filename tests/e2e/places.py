"""Places that simcord has no builder for."""

import discord
import simcord
from simcord.backend import serializers

PRIVATE_THREAD = 12


def admin_of(club):
    role = club.server.create_role("Mods", permissions=discord.Permissions(administrator=True))
    return club.member("Mod", roles=[role])


def leave_out_the_bot(club):
    """After an install without the `bot` scope, the gateway has never named the server."""
    club.env.bot._connection._guilds.pop(club.server.id)


async def private_thread(club, manage_threads=False):
    """One that the bot is not in, and so has not heard of."""
    overwrites = {club.server.default_role: discord.PermissionOverwrite(manage_threads=manage_threads)}
    parent = club.server.create_text_channel("parent", overwrites=overwrites)
    made = club.env.backend.create_thread(
        parent.id, "secret", club.ann.id, type=PRIVATE_THREAD, broadcast=False
    )
    for person in (club.ann, club.bob):
        made.thread_members[person.id] = club.env.backend.now_iso()
    await club.env.settle()
    return simcord.ChannelHandle(club.env, club.server, made)


async def join_thread(club):
    """What the gateway sends when someone mentions the bot in the club's thread."""
    backend = club.env.backend
    backend.emit("THREAD_CREATE", serializers.thread_payload(backend, backend.get_channel(club.channel.id)))
    await club.env.settle()
