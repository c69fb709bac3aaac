"""The least that a discord.py bot could do: repeat recorded calls, and encode one picture a move.

The picture is ready drawn. The encoder, the event loop and the tuning of memory are the bot's.
"""

import io
import itertools
import os
import pickle
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import discord
import uvloop
from discord import ui

from bot.art import layout, png
from bot.runtime.memory import tune_memory
from games.core.picture import Picture

SETUP = "floor.pickle"
NOBODY = discord.AllowedMentions.none()


class Errand(NamedTuple):
    """One call. `route` is the name of a loopback Route, and `callback` an interaction callback type."""

    route: str
    callback: int | None
    path: str
    components: list[dict[str, Any]]
    uploads: dict[str, int]


def script_of(turn: str) -> str:
    return f"floor-{turn}.pickle"


@lru_cache(maxsize=1)
def _script(turn: str) -> list[tuple[int, list[Errand]]]:
    """For each press, how many pictures to encode and which calls to make."""
    return list(pickle.loads(Path(script_of(turn)).read_bytes()))


def _item(part: dict[str, Any]) -> Any:
    children = [_item(child) for child in part.get("components", ())]
    match part["type"]:
        case 1:
            return ui.ActionRow(*children)
        case 2:
            return ui.Button(
                style=discord.ButtonStyle(part["style"]),
                label=part.get("label"),
                custom_id=part["custom_id"],
                emoji=part.get("emoji", {}).get("name"),
                disabled=part.get("disabled", False),
            )
        case 3:
            options = [discord.SelectOption.from_dict(each) for each in part["options"]]
            return ui.Select(
                custom_id=part["custom_id"], placeholder=part.get("placeholder"), options=options
            )
        case 9:
            return ui.Section(*children, accessory=_item(part["accessory"]))
        case 10:
            return ui.TextDisplay(part["content"])
        case 12:
            (item,) = part["items"]
            picture = discord.MediaGalleryItem(item["media"]["url"], description=item.get("description"))
            return ui.MediaGallery(picture)
        case 14:
            return ui.Separator()
        case 17:
            return ui.Container(*children, accent_colour=part.get("accent_color"))
    raise ValueError(f"the floor cannot build a component of type {part['type']}")


class Floor(discord.Client):
    """A button's id is a turn, and a place in that turn's script."""

    def __init__(self, pictures: list[Picture]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=NOBODY,
        )
        self._drawn = itertools.cycle([layout.draw(picture) for picture in pictures])

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        turn, place = data["custom_id"].split(":")
        moves, errands = _script(turn)[int(place)]
        for _ in range(moves):
            png.encode(next(self._drawn))
        for errand in errands:
            with suppress(discord.NotFound):
                await self._run(interaction, Errand(*errand))

    async def _run(self, interaction: discord.Interaction, errand: Errand) -> None:
        view = ui.LayoutView(timeout=None)
        for part in errand.components:
            view.add_item(_item(part))
        view.stop()
        files = [discord.File(io.BytesIO(bytes(size)), name) for name, size in errand.uploads.items()]
        match errand.route, errand.callback, errand.path.split("/")[2::2]:
            case "CALLBACK", 4, _:
                await interaction.response.send_message(view=view, files=files, ephemeral=True)
            case "CALLBACK", 7, _:
                await interaction.response.edit_message(view=view, attachments=files, allowed_mentions=NOBODY)
            case "CALLBACK", _, _:
                await interaction.response.defer()
            case "TOKEN_EDIT", _, _:
                await interaction.edit_original_response(
                    view=view, attachments=files, allowed_mentions=NOBODY
                )
            case "FOLLOW_UP", _, _:
                await interaction.followup.send(view=view, files=files, ephemeral=True, wait=True)
            case "SEND", _, [channel]:
                await self.get_partial_messageable(int(channel)).send(view=view, files=files)
            case "EDIT", _, [channel, message]:
                await self._message(channel, message).edit(
                    view=view, attachments=files, allowed_mentions=NOBODY
                )
            case "DELETE", _, [channel, message]:
                await self._message(channel, message).delete()

    def _message(self, channel: str, message: str) -> discord.PartialMessage:
        return self.get_partial_messageable(int(channel)).get_partial_message(int(message))


def main() -> None:
    discord.http.Route.BASE = os.environ["CARDHALL_DISCORD_API"]
    gateway, pictures = pickle.loads(Path(SETUP).read_bytes())
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = gateway
    discord.utils.setup_logging()
    tune_memory()
    uvloop.run(Floor(pictures).start(os.environ["DISCORD_TOKEN"]))


if __name__ == "__main__":
    main()
