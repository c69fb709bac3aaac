"""The least that a discord.py bot could do: repeat recorded calls, and encode one picture a move.

The picture is ready drawn and paletted, and the one argument names its encoder.
"""

import io
import itertools
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import discord
from discord import ui
from PIL import Image

from bot.art import layout, png
from games.core.picture import Picture

SCRIPT = "floor.pickle"

Encoder = Callable[[Image.Image], object]
ENCODERS: dict[str, Encoder] = {
    "pillow": lambda image: image.save(io.BytesIO(), "PNG", compress_level=1),
    "own": png.encode,
}


class Errand(NamedTuple):
    """One call. `route` is the name of a loopback Route, and `callback` an interaction callback type."""

    route: str
    callback: int | None
    path: str
    components: list[dict[str, Any]]
    uploads: dict[str, int]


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
    """A button's id is its place in the script, which gives the pictures to encode and the calls to make."""

    def __init__(
        self, script: list[tuple[int, list[Errand]]], pictures: list[Picture], encode: Encoder
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self._script = script
        self._encode = encode
        self._drawn = itertools.cycle([layout.draw(picture) for picture in pictures])

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        moves, errands = self._script[int(data["custom_id"])]
        for _ in range(moves):
            self._encode(next(self._drawn))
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
                await interaction.response.edit_message(view=view, attachments=files)
            case "CALLBACK", _, _:
                await interaction.response.defer()
            case "TOKEN_EDIT", _, _:
                await interaction.edit_original_response(view=view, attachments=files)
            case "FOLLOW_UP", _, _:
                await interaction.followup.send(view=view, files=files, ephemeral=True, wait=True)
            case "SEND", _, [channel]:
                await self.get_partial_messageable(int(channel)).send(view=view, files=files)
            case "EDIT", _, [channel, message]:
                await self._message(channel, message).edit(view=view, attachments=files)
            case "DELETE", _, [channel, message]:
                await self._message(channel, message).delete()

    def _message(self, channel: str, message: str) -> discord.PartialMessage:
        return self.get_partial_messageable(int(channel)).get_partial_message(int(message))


def main() -> None:
    discord.http.Route.BASE = os.environ["CARDHALL_DISCORD_API"]
    gateway, script, pictures = pickle.loads(Path(SCRIPT).read_bytes())
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = gateway
    Floor(script, pictures, ENCODERS[sys.argv[1]]).run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
