"""The three ways to edit a message, which are nearly all of a busy bot's requests.

They go through discord.py's rate limits, retries and errors. They skip its public methods, which build a
Message out of each answer that nothing here would read. The `Connector` sends the uploads, and `files` is
for simcord, which has no connections.
"""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.delivery.requests.connector import uploading
from bot.ui.delivery.requests.painter import Payload

ORIGINAL = "@original"
UPDATE = discord.InteractionResponseType.message_update.value
LAID_OUT = discord.MessageFlags(components_v2=True).value


async def edit_as_answer(interaction: discord.Interaction, payload: Payload) -> None:
    """Answers a press by replacing the message that was pressed."""
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    await _by_token(interaction, route, {"type": UPDATE, "data": _body(payload)}, payload)


async def edit_by_token(interaction: discord.Interaction, message: int | str, payload: Payload) -> None:
    """`message` is a follow-up's id, or ORIGINAL."""
    path = f"/webhooks/{{webhook_id}}/{{webhook_token}}/messages/{message}"
    route = Route("PATCH", path, webhook_id=interaction.application_id, webhook_token=interaction.token)
    await _by_token(interaction, route, _body(payload), payload)


async def edit_in_channel(client: discord.Client, channel_id: int, message_id: int, payload: Payload) -> None:
    path = "/channels/{channel_id}/messages/{message_id}"
    route = Route("PATCH", path, channel_id=channel_id, message_id=message_id)
    with uploading(payload.uploads):
        await client.http.request(route, json=_body(payload), files=payload.files())


async def _by_token(
    interaction: discord.Interaction, route: Route, body: dict[str, Any], payload: Payload
) -> None:
    with uploading(payload.uploads):
        await async_context.get().request(route, interaction._session, payload=body, files=payload.files())


def _body(payload: Payload) -> dict[str, Any]:
    return {
        "components": payload.components,
        "flags": LAID_OUT,
        # Discord rebuilds mentions on every edit.
        "allowed_mentions": {"parse": []},
        "attachments": [{"id": number, "filename": name} for number, name in enumerate(payload.uploads)],
    }
