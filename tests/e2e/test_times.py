"""Typing a start, and choosing the server's time zone."""

import discord
import pytest

from tests.e2e.club import refusal, text


@pytest.fixture
def admin(club, interpreter):
    """Days and cities are Babel's words, which the pseudo-language would take for untranslated."""
    interpreter.listening = False
    role = club.server.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    return club.member("Mod", roles=[role])


@pytest.mark.parametrize("sent", ["value", "name"])
async def test_a_picked_start_stays_put_while_the_organiser_dawdles(club, admin, interpreter, sent):
    await club.slash(admin, "admin timezone", zone="tokyo")
    interpreter.locales[club.ann.id] = "de"
    # simcord's day begins at midnight UTC, which is 09:00 in Tokyo.
    midnight = int(club.env.now().timestamp()) // 86400 * 86400
    (choice,) = await club.ann.autocomplete(club.channel, "event create", "starts", "heute Abend um acht")
    assert choice["name"].endswith(", 20:00 (Asia/Tokyo)")
    await club.env.advance_time(300)
    event = (await club.slash(club.ann, "event create", starts=choice[sent])).response
    assert f"<t:{midnight + 11 * 3600}:F>" in text(event)


async def test_suggestions_say_when_no_zone_is_set(club, admin):
    choices = await admin.autocomplete(club.channel, "event create", "starts", "")
    assert {choice["name"].partition("(")[2] for choice in choices} == {"UTC, as no local time zone is set)"}


@pytest.mark.parametrize("sent", ["value", "name"])
async def test_a_zone_is_suggested_in_the_readers_language_with_its_time(club, admin, interpreter, sent):
    interpreter.locales[admin.id] = "de"
    (choice,) = await admin.autocomplete(club.channel, "admin timezone", "zone", "toki")
    assert choice["name"] == "Tokio · 09:00 (Asia/Tokyo)"
    answer = (await club.slash(admin, "admin timezone", zone=choice[sent])).response
    assert "09:00" in text(answer).replace("\\", "")
    assert "**Zeitzone:** Asia/Tokyo" in text(answer)


async def test_an_unknown_town_is_placed_by_the_time_there(club, admin):
    (choice,) = await admin.autocomplete(club.channel, "admin timezone", "zone", "Pune")
    assert "What time is it there?" in choice["name"]
    assert "What time is it there?" in refusal(await club.slash(admin, "admin timezone", zone="Pune"))
    choices = await admin.autocomplete(club.channel, "admin timezone", "zone", "5:31 am")
    assert {choice["value"] for choice in choices} == {"Asia/Colombo", "Asia/Kolkata"}
