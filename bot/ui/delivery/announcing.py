"""Posts what nobody is waiting for, behind all play."""

import logging
from typing import Protocol

import discord

from bot.ui.delivery.requests.faults import DISCORD_ERRORS, Fault, fault_of
from bot.ui.delivery.requests.pacer import Lane
from bot.ui.delivery.tables.courier import Courier
from bot.ui.screen import Screen
from games.core.language import speaking

log = logging.getLogger(__name__)


class LayOut(Protocol):
    def __call__(self, *, anonymous: bool) -> Screen: ...


async def announce(
    courier: Courier,
    server_id: int,
    channel_id: int,
    subject: str,
    lay_out: LayOut,
    *,
    anonymous: bool = False,
) -> bool:
    """Says False if trying again later may help. `subject` is a few letters that name it in its server."""
    if courier.client.get_guild(server_id) is None:
        return True
    with speaking(await courier.language(server_id)):
        payload = courier.painter.in_words(lay_out(anonymous=anonymous))
    try:
        async with courier.pacer.request(Lane(server_id, channel_id, "send", background=True)):
            # Discord drops a second message with the same nonce, so trying again cannot post twice.
            await courier.client.get_partial_messageable(channel_id).send(
                nonce=f"{subject}:{server_id % 10**15}", **payload.to_send()
            )
    except DISCORD_ERRORS as error:
        fault = fault_of(error)
        log.info("Could not announce %s in server %d: %s", subject, server_id, fault.name)
        if fault in (Fault.CONTENT_REFUSED, Fault.WORDS_BLOCKED) and not anonymous:
            return await announce(courier, server_id, channel_id, subject, lay_out, anonymous=True)
        return fault is not Fault.PASSING and not isinstance(error, discord.RateLimited)
    return True
