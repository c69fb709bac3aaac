"""The connections to Discord."""

from typing import Any

import aiohttp
from aiohttp.connector import Connection


class WholeUploads(aiohttp.TCPConnector):
    """Sends a message and its picture in one write, where aiohttp makes about nine, each a system call."""

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        if isinstance(parts := req.body, aiohttp.MultipartWriter):
            await req.update_body(
                aiohttp.BytesPayload(await parts.as_bytes(), content_type=parts.content_type)
            )
        return await super().connect(req, *args, **kwargs)
