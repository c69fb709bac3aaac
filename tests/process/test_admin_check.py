"""`/admin check`, by the real process."""

from benchmarks.crowd.process import until


async def test_the_check_uploads_real_pictures_and_leaves_only_its_report(hall):
    discord = hall.discord
    channel_id, admin = discord.add_channel(discord.add_server()), discord.snowflake()
    async with hall.running():
        discord.slash(admin, channel_id, "admin check")
        await until(lambda: any("Clean up" in message.text for message in discord.messages.values()))
    (report,) = discord.messages.values()
    assert report.viewer == admin
    assert report.text.count("✅") == 8
    assert list(discord.server_of) == [channel_id]
    edits = [call.path.split("/")[1] for call in hall.calls if call.uploads.get("picture.png")]
    assert edits == ["channels", "channels", "webhooks", "webhooks"]
