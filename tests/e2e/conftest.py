import json
import os
from unittest.mock import AsyncMock

import pytest
import simcord

from bot.app import create_bot
from bot.storage.engine.postgres.presence import LastingConnection
from tests.e2e.club import Club
from tests.e2e.openapi import OpenApi
from tests.e2e.pseudo import Interpreter
from tests.process.discord_rules import check_request


@pytest.fixture(scope="session")
def openapi(pytestconfig):
    """Discord's description of its API, if DISCORD_OPENAPI names it."""
    if name := os.environ.get("DISCORD_OPENAPI"):
        return OpenApi(json.loads((pytestconfig.invocation_params.dir / name).read_bytes()))
    return None


@pytest.fixture
def interpreter(monkeypatch):
    return Interpreter(monkeypatch)


@pytest.fixture
def with_tally(with_tally, interpreter):
    """That game has no catalogue."""
    interpreter.listening = False


@pytest.fixture
async def club(settings, openapi, interpreter, monkeypatch):
    # simcord would run its time forward to each pulse of the watch on PostgreSQL, and never come to rest.
    monkeypatch.setattr(LastingConnection, "_watch", AsyncMock())
    env = simcord.Env(create_bot(settings), shard_count=1, settle_timeout=20)
    await env.start()
    club = Club(env, settings)
    await env.settle()
    yield club
    await club.stop()
    await env.shutdown()
    env.raise_errors()
    assert interpreter.findings(env.backend) == set()
    for request in env.http_requests:
        check_request(request.method, request.path, request.json)
        if openapi:
            openapi.check_once(request.method, request.path, request.json)
        body = request.json or {}
        message = body.get("data", body) if isinstance(body, dict) else {}
        if message.get("flags", 0) & 1 << 15 or message.get("content"):
            assert message["allowed_mentions"]["parse"] == []
