"""The connections to Discord. Every request passes through here, after discord.py has let it go."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import aiohttp
from aiohttp.connector import Connection

from bot.ui.delivery.requests.pacer import ticket_in_use

# Nobody can guess it, so nobody's words can hold it.
BOUNDARY = secrets.token_hex(16)
FORM = f"multipart/form-data; boundary={BOUNDARY}"

_uploads: ContextVar[Mapping[str, bytes] | None] = ContextVar("uploads", default=None)


@contextmanager
def uploading(files: Mapping[str, bytes]) -> Iterator[None]:
    """A JSON request made in here goes out as a form, with these files beside it."""
    token = _uploads.set(files)
    try:
        yield
    finally:
        _uploads.reset(token)


class Connector(aiohttp.TCPConnector):
    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        if (files := _uploads.get()) and isinstance(req.body, aiohttp.Payload):
            await req.update_body(aiohttp.BytesPayload(form(await req.body.as_bytes(), files)))
            req.headers[aiohttp.hdrs.CONTENT_TYPE] = FORM
        connection = await super().connect(req, *args, **kwargs)
        # The ticket is free once Discord has answered, though discord.py may then sleep out a limit.
        if hand_back := ticket_in_use():
            connection.add_callback(hand_back)
        return connection


def form(json: bytes, files: Mapping[str, bytes]) -> bytes:
    """aiohttp's own forms cost about as much CPU as the rest of the request, and take nine writes."""
    parts = [_heading('name="payload_json"', "application/json"), json]
    for number, (name, content) in enumerate(files.items()):
        field = f'name="files[{number}]"; filename="{name}"'
        parts += b"\r\n", _heading(field, "application/octet-stream"), content
    return b"".join((*parts, f"\r\n--{BOUNDARY}--\r\n".encode()))


def _heading(field: str, kind: str) -> bytes:
    return f"--{BOUNDARY}\r\nContent-Disposition: form-data; {field}\r\nContent-Type: {kind}\r\n\r\n".encode()
