import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from bot.ui.delivery.requests import connector
from bot.ui.delivery.requests.connector import Connector, uploading


async def echo(request):
    """aiohttp's reader of forms is the judge of ours."""
    if request.content_type == "application/json":
        return web.json_response([await request.json()])
    reader = await request.multipart()
    return web.json_response([[part.name, part.filename, (await part.read()).hex()] async for part in reader])


@pytest.fixture
async def post():
    application = web.Application()
    application.add_routes([web.post("/", echo)])
    async with Server(application) as server, aiohttp.ClientSession(connector=Connector()) as session:

        async def post(body):
            async with session.post(server.make_url("/"), json=body) as answer:
                return await answer.json()

        yield post


async def test_files_go_beside_the_json_and_only_on_their_own_request(post):
    awkward = b"\r\n--\r\n\x00\xff\r\n"
    with uploading({"picture.png": awkward, "table.json": b""}):
        assert await post({"a": 1}) == [
            ["payload_json", None, b'{"a": 1}'.hex()],
            ["files[0]", "picture.png", awkward.hex()],
            ["files[1]", "table.json", ""],
        ]
    assert await post({"a": 2}) == [{"a": 2}]


async def test_a_ticket_is_handed_back_once_the_answer_has_come(post, monkeypatch):
    handed_back = []
    monkeypatch.setattr(connector, "ticket_in_use", lambda: lambda: handed_back.append(True))
    await post({})
    assert handed_back == [True]
