"""A simulated server with a dozen people in it, and what each of them can see and do."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import discord
import simcord

from bot.languages import find_language, language_names
from bot.playground.clock import RealTime
from bot.runtime.clock import DAY
from games.core.language import ENGLISH

PEOPLE = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou")
ROLE = "Regulars"
MOST_DAYS_SKIPPED = 366
MOST_MESSAGES = 40

Json = dict[str, Any]


def locales() -> dict[str, str]:
    """Each language's name for itself, by one of Discord's locales for it."""
    found = {find_language(locale.value).code: locale.value for locale in discord.Locale}
    # Every locale that we lack finds English too.
    found[ENGLISH.code] = discord.Locale.british_english.value
    return {found[code]: name for code, name in language_names().items() if code in found}


@contextmanager
def asking_in(locale: discord.Locale) -> Iterator[None]:
    """simcord gives every interaction the locale en-US, and has no setting for it."""
    payload_of = simcord.interactions.base_payload

    def in_the_locale(*args: Any, **kwargs: Any) -> tuple[Any, Json]:
        record, payload = payload_of(*args, **kwargs)
        return record, payload | {"locale": locale.value}

    with patch.object(simcord.interactions, "base_payload", in_the_locale):
        yield


class World:
    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        server = env.create_guild("Cardhall playground")
        self._server_id = server.id
        self._home = server.create_text_channel("cards")
        admins = server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        self._role = role = server.create_role(ROLE, mentionable=True)
        self._people = {
            name: server.add_member(
                env.create_user(name), roles=[role, admins] if name == PEOPLE[0] else [role]
            )
            for name in PEOPLE
        }
        self._forms: dict[str, simcord.InteractionResult] = {}
        self._one_at_a_time = asyncio.Lock()

    async def welcome(self) -> None:
        """The channel was made after the bot had come, so the bot is told of its arrival again."""
        backend = self._env.backend
        backend.edit_guild(self._server_id, {"system_channel_id": self._home.id})
        await self._env.settle()
        with self._env.time_context():
            self._env.bot.dispatch("guild_join", self._env.bot.get_guild(self._server_id))
        await self._env.settle()

    def commands(self) -> list[Json]:
        """Each command or subcommand, with its options."""
        found = []
        for command in self._env.backend.commands[None].values():
            options = command.get("options") or []
            subcommands = [
                each for each in options if each["type"] == discord.AppCommandOptionType.subcommand.value
            ]
            found += [sub | {"name": f"{command['name']} {sub['name']}"} for sub in subcommands] or [command]
        return found

    def seen_by(self, person: str, channel_id: str) -> Json:
        channel = self._channel(channel_id)
        names = {str(user.id): user.name for user in self._env.backend.users.values()}
        names[str(self._env.backend.bot_user.id)] = "Cardhall"
        names[str(self._role.id)] = ROLE
        stored = self._env.backend.messages.get(channel.id, {})
        visible = [m for m in stored.values() if m.visible_to(self._people[person].id)][-MOST_MESSAGES:]
        return {
            "names": names,
            "channel": str(channel.id),
            "channels": {str(each.id): each.name for each in (self._home, *self._home.threads)},
            "messages": [
                {
                    "id": str(message.id),
                    "author": names[str(message.author_id)],
                    "private": message.is_ephemeral,
                    "pinged": self._people[person].id in message.ping_user_ids
                    or self._role.id in message.ping_role_ids,
                    "content": message.content,
                    "components": message.components,
                }
                for message in visible
            ],
        }

    def attachment(self, url: str) -> bytes | None:
        return self._env.backend.cdn.get(url)

    async def skip(self, clock: RealTime, seconds: float) -> None:
        """simcord's time moves with the bot's, so that tokens grow old."""
        if not 0 < seconds <= MOST_DAYS_SKIPPED * DAY:
            raise ValueError(f"Time skips only forward, by up to {MOST_DAYS_SKIPPED} days.")
        async with self._one_at_a_time:
            await clock.skip(seconds, self._env.advance_time)

    async def act(self, action: Json) -> Json:
        """Gives the form or the suggestions that the bot answered with, if any."""
        async with self._one_at_a_time:
            with asking_in(discord.Locale(action.get("locale", "en-US"))):
                return await self._act(action)

    async def _act(self, action: Json) -> Json:
        person, channel = self._people[action["person"]], self._channel(action["channel"])
        match action["kind"]:
            case "say":
                await person.send(channel, action["text"])
                return {}
            case "suggest":
                typing = action["name"], action["option"], action["typed"]
                return {"choices": await person.autocomplete(channel, *typing, **self._resolved(action))}
            case "command":
                result = await person.slash(channel, action["name"], **self._resolved(action))
            case "form":
                result = await person.submit_modal(self._forms.pop(person.name), action["values"])
            case _:
                result = await self._press(person, channel, action)
        if result.modal:
            self._forms[person.name] = result
        return {"form": result.modal}

    async def _press(
        self, person: simcord.MemberActor, channel: simcord.ChannelHandle, action: Json
    ) -> simcord.InteractionResult:
        stored = self._env.backend.get_message(channel.id, int(action["message"]))
        message = simcord.ResponseMessage(self._env, stored)
        if "value" in action:
            return await person.select(message, [action["value"]], custom_id=action["id"])
        return await person.click(message, custom_id=action["id"])

    def _resolved(self, action: Json) -> Json:
        kinds = discord.AppCommandOptionType
        readers: dict[int, Callable[[str], Any]] = {
            kinds.user.value: self._people.__getitem__,
            kinds.channel.value: self._channel,
            kinds.role.value: self._typed_role,
            kinds.integer.value: int,
            kinds.boolean.value: "True".__eq__,
        }
        command = {each["name"]: each for each in self.commands()}[action["name"]]
        types = {option["name"]: option["type"] for option in command.get("options") or []}
        return {name: readers.get(types[name], str)(text) for name, text in action["options"].items()}

    def _typed_role(self, typed: str) -> simcord.RoleHandle:
        if typed.strip().removeprefix("@").casefold() != ROLE.casefold():
            raise ValueError(f"{typed} is not a role to choose here. Try @{ROLE}.")
        return self._role

    def _channel(self, channel_id: str) -> simcord.ChannelHandle:
        return next((thread for thread in self._home.threads if str(thread.id) == channel_id), self._home)
