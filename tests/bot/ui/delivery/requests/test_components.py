import discord
from discord import ui

from bot.ui.delivery.requests.components import ReadyView, container
from bot.ui.screen import Accent, Button, Download, Entry, Image, Item, Menu
from games.core.scene import Tone


def without_defaults(part):
    if isinstance(part, list):
        return [without_defaults(each) for each in part]
    if isinstance(part, dict):
        return {key: without_defaults(value) for key, value in part.items() if value and key != "required"}
    return part


def test_every_kind_of_block_is_sent_as_discord_py_would_send_it():
    ours = container(
        [
            "Words",
            [Button("Go", "go", Tone.MAIN, "💡"), Button("Stop", "stop", Tone.BAD, enabled=False)],
            Image(bytes, "A table"),
            Entry("Beside", Button("Open", "open")),
            Download("replay.json", b"{}"),
            Menu("menu", (Item("One", "1", "The first", chosen=True), Item("Two", "2")), "Pick"),
        ],
        Accent.GOLD,
    )
    options = [
        discord.SelectOption(label="One", value="1", description="The first", default=True),
        discord.SelectOption(label="Two", value="2"),
    ]
    theirs = ui.Container(
        ui.TextDisplay("Words"),
        ui.ActionRow(
            ui.Button(style=discord.ButtonStyle.primary, label="Go", custom_id="go", emoji="💡"),
            ui.Button(style=discord.ButtonStyle.danger, label="Stop", custom_id="stop", disabled=True),
        ),
        ui.MediaGallery(discord.MediaGalleryItem("attachment://picture.png", description="A table")),
        ui.Section("Beside", accessory=ui.Button(label="Open", custom_id="open")),
        ui.File("attachment://replay.json"),
        ui.ActionRow(ui.Select(custom_id="menu", placeholder="Pick", options=options)),
        accent_colour=Accent.GOLD.value,
    )
    view = ReadyView([ours])
    assert without_defaults(view.to_components()) == without_defaults([theirs.to_component_dict()])
    assert view.has_components_v2()
