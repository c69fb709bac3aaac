"""The real bot on simcord, and ways to read its messages."""

import re

import simcord
from simcord.components import walk_components

from bot.app import create_bot


def parts(message, kind):
    return [part for part in walk_components(message.components) if part["type"] == kind]


def text(message):
    """As it reads, so a command that can be pressed is just its name."""
    return re.sub(r"<(/[a-z -]+):\d+>", r"\1", source(message))


def source(message):
    return message.content or "\n".join(part["content"] for part in parts(message, 10))


def labels(message):
    return [button["label"] for button in parts(message, 2)]


def moves(message):
    return [button["custom_id"] for button in parts(message, 2) if button["custom_id"].startswith("ch:move:")]


def menu(message, action):
    return next(part["custom_id"] for part in parts(message, 3) if f":{action}" in part["custom_id"])


def has_picture(message):
    return bool(parts(message, 12))


def is_hand(result):
    """Seats are shuffled, so its holder may be on turn or waiting."""
    return result.response.ephemeral and (moves(result.response) or "Refresh" in labels(result.response))


def refusal(result):
    assert result.response.ephemeral
    return text(result.response)


class Club:
    def __init__(self, env, settings):
        self.env, self.settings = env, settings
        self.server = env.create_guild()
        self.channel = self.server.create_text_channel("cards")
        self.ann, self.bob, self.cy, self.dee = map(self.member, ("Ann", "Bob", "Cy", "Dee"))
        self.hands = {}

    def member(self, name, **details):
        return self.server.add_member(self.env.create_user(name), **details)

    async def stop(self):
        with self.env.time_context():
            await self.env.bot.close()

    async def restart(self):
        await self.stop()
        await self.env.restart_bot(create_bot(self.settings))

    async def stored(self, table_id=1):
        with self.env.time_context():
            return await self.env.bot.sessions.tables.get(table_id)

    def public(self, channel=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        ours = [m for m in stored if not m.is_ephemeral and m.author_id == self.env.bot.user.id]
        return [simcord.ResponseMessage(self.env, message) for message in ours]

    @property
    def table(self):
        (message,) = (message for message in self.public() if not message.content)
        return message

    @property
    def ping(self):
        (message,) = (message for message in self.public() if message.content)
        return message

    def pinged(self):
        """Who is notified by each message that is in the channel now."""
        stored = self.env.backend.messages.get(self.channel.id, {}).values()
        return [
            {self.env.backend.get_user(u).name for u in m.ping_user_ids} for m in stored if m.ping_user_ids
        ]

    def calls_since(self, count):
        return [(request.method, request.path.split("/")[1]) for request in self.env.http_requests[count:]]

    async def slash(self, person, command, **options):
        return await person.slash(self.channel, command, **options)

    async def lobby(self, host, *guests, game="havoc", **options):
        lobby = (await self.slash(host, "play", game=game, **options)).response
        for guest in guests:
            await guest.click(lobby, label="Join")
        return lobby

    async def start(self, host, *guests, computers=0, hands=True, **options):
        lobby = await self.lobby(host, *guests, **options)
        for _ in range(computers):
            await host.click(lobby, label="Add computer")
        self.hands = {host: (await host.click(lobby, label="Start")).response}
        for guest in guests if hands else ():
            await self.open_hand(guest)
        return lobby

    async def open_hand(self, person):
        answer = await person.click(self.table, label="My hand")
        self.hands[person] = answer.followups[0] if answer.followups else answer.response
        return self.hands[person]

    @property
    def on_turn(self):
        return next((person for person, hand in self.hands.items() if moves(hand)), None)

    @property
    def waiting(self):
        return next(person for person, hand in self.hands.items() if not moves(hand))

    async def press(self, choose=lambda ids: ids[0]):
        person = self.on_turn
        return await person.click(self.hands[person], custom_id=choose(moves(self.hands[person])))

    async def finish(self, choose=lambda ids: ids[0]):
        while self.on_turn:
            await self.press(choose)

    async def forge(self, person, message, custom_id):
        """Presses a button that the message does not have, as a slow or altered client would."""
        data = {"custom_id": custom_id, "component_type": 2}
        return await simcord.actors._component_interaction(person, message._message, data)
