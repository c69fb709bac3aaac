import discord
import pytest
import simcord
from discord import app_commands
from discord.ext import commands

from bot.playground.clock import RealTime
from bot.playground.world import World


@app_commands.command()
async def call(interaction: discord.Interaction, role: discord.Role, when: str = ""):
    await interaction.response.send_message(role.mention, allowed_mentions=discord.AllowedMentions.all())


@call.autocomplete("when")
async def suggest(interaction, typed):
    return [app_commands.Choice(name=f"{typed} o'clock", value=typed)]


class Caller(commands.Bot):
    async def setup_hook(self):
        self.tree.add_command(call)
        await self.tree.sync()


@pytest.fixture
async def world():
    env = simcord.Env(Caller("!", intents=discord.Intents.all()))
    await env.start()
    world = World(env)
    await env.settle()
    yield world
    await env.shutdown()


def by_ann(kind, **details):
    return {"kind": kind, "person": "Ann", "channel": "", "name": "call", **details}


@pytest.mark.parametrize("typed", ["@Regulars", "regulars", " Regulars "])
async def test_a_role_is_typed_by_its_name_and_pings_its_members(world, typed):
    await world.act(by_ann("command", options={"role": typed}))
    seen = world.seen_by("Lou", "")
    (message,) = seen["messages"]
    assert message["pinged"]
    assert seen["names"][message["content"].strip("<@&>")] == "Regulars"


async def test_an_unknown_role_is_told_which_there_is(world):
    with pytest.raises(ValueError, match="Try @Regulars"):
        await world.act(by_ann("command", options={"role": "Knights"}))


async def test_the_bot_suggests_from_what_has_been_typed(world):
    answer = await world.act(by_ann("suggest", option="when", typed="8", options={"role": "Regulars"}))
    assert [(each["name"], each["value"]) for each in answer["choices"]] == [("8 o'clock", "8")]


@pytest.mark.parametrize("seconds", [-60, 0, float("nan"), float("inf")])
async def test_time_skips_only_forward_and_not_for_ever(world, seconds):
    with pytest.raises(ValueError, match="only forward"):
        await world.skip(RealTime(), seconds)
