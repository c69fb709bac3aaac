"""Who is taken to see which channel."""

from types import SimpleNamespace

import discord

from bot.ui.delivery.requests.permissions import may_view
from tests.e2e.places import PRIVATE_THREAD, admin_of


async def test_someone_sees_only_what_their_roles_open_and_the_place_where_they_are(club):
    staff = club.server.create_role("Staff")
    overwrites = {
        club.server.default_role: discord.PermissionOverwrite(view_channel=False),
        staff: discord.PermissionOverwrite(view_channel=True),
    }
    office, thread = (
        club.server.create_text_channel("office", overwrites=overwrites),
        club.env.backend.create_thread,
    )
    places = {
        "cards": club.channel.id,
        "office": office.id,
        "open thread": thread(club.channel.id, "open", club.ann.id).id,
        "office thread": thread(office.id, "desk", club.ann.id).id,
        "private thread": thread(club.channel.id, "secret", club.ann.id, type=PRIVATE_THREAD).id,
        "unknown": 1,
    }
    clerk, mod = club.member("Clerk", roles=[staff]), admin_of(club)
    await club.env.settle()

    async def seen_by(person, at="cards"):
        member = await club.env.bot.get_guild(club.server.id).fetch_member(person.id)
        interaction = SimpleNamespace(user=member, channel_id=places[at])
        return {name for name, channel_id in places.items() if may_view(interaction, channel_id)}

    assert await seen_by(club.bob) == {"cards", "open thread"}
    assert await seen_by(club.bob, at="private thread") == {"cards", "open thread", "private thread"}
    assert await seen_by(clerk) == {"cards", "open thread", "office", "office thread"}
    assert await seen_by(mod) == set(places) - {"unknown"}
