"""What the gateway tells us besides interactions."""

import discord
from discord.ext import commands

from bot.cogs.base import HallCog
from bot.table import Person

DISCONNECTED = "disconnected"


class GatewayCog(HallCog, name="Events"):
    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild and message.author != message.guild.me and not message.flags.ephemeral:
            self.publisher.notice_message(message.channel.id, message.id)
            # A reply to one of the bot's messages mentions it too, but not in its words.
            is_for_us = not message.author.bot and message.guild.me.id in message.raw_mentions
            if is_for_us and isinstance(message.channel, discord.abc.GuildChannel | discord.Thread):
                person = Person(message.guild.id, message.author.id, message.author.display_name)
                await self.desk.stage.home.answer_mention(person, message.channel)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.desk.stage.event_posts.notice_deleted({event.message_id})
        await self.publisher.notice_deleted(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.desk.stage.event_posts.notice_deleted(event.message_ids)
        await self.publisher.notice_deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.sessions.channel_gone(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.sessions.channel_gone(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.sessions.privacy.server_removed(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.sessions.privacy.server_joined(guild.id)
        await self.desk.stage.home.welcome(guild)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.sessions.uptime.by_shard[shard_id].stop(DISCONNECTED)

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self.sessions.uptime.by_shard[shard_id].resume(DISCONNECTED)
