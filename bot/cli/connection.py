"""Reaching Discord, with every failure as one line."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
import yarl

from bot.settings import Settings
from games.core.errors import Refusal


class CannotConnect(Refusal):
    pass


def token_of(settings: Settings) -> str:
    if settings.discord_token is None:
        raise CannotConnect(
            "DISCORD_TOKEN is not set. Put it in .env or the environment (see docs/setup.md)."
        )
    return settings.discord_token.get_secret_value()


@contextmanager
def reaching_discord(settings: Settings) -> Iterator[None]:
    discord.http.Route.BASE = settings.discord_api.rstrip("/")
    logging.getLogger("discord.client").addFilter(_is_not_about_voice)
    try:
        yield
    except discord.LoginFailure:
        raise CannotConnect(
            "Discord refused DISCORD_TOKEN. Reset it on the Bot page of the developer portal."
        ) from None
    except discord.HTTPException as error:
        raise CannotConnect(
            f"Discord answered {error.status} (code {error.code}) while starting. Try again."
        ) from None
    except discord.ConnectionClosed as error:
        raise CannotConnect(
            f"Discord closed the gateway with code {error.code}. Check the token and shards."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", "it failed verification")
        raise CannotConnect(
            f"This machine does not trust the certificate of {error.host} ({reason}). "
            "Check its date and its root certificates (see docs/setup.md)."
        ) from None
    except (aiohttp.ClientError, discord.GatewayNotFound, OSError, TimeoutError) as error:
        host = yarl.URL(settings.discord_api).host
        suspect = "the network and HTTPS_PROXY" if settings.proxy else "the network"
        raise CannotConnect(f"Cannot reach {host} ({type(error).__name__}). Check {suspect}.") from None


def _is_not_about_voice(record: logging.LogRecord) -> bool:
    return "voice will NOT be supported" not in record.getMessage()
