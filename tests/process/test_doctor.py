"""What `cardhall doctor` says of the developer portal and of certificates."""

import asyncio
import os
import shutil
import ssl
import subprocess
import sys

import pytest

from benchmarks.loopback import payloads
from benchmarks.loopback.world import BOT_TOKEN
from bot.cli import main
from tests.phone import ROOT

# topics/permissions.mdx: View Channel, Send Messages, Attach Files, Create Public Threads, Send in Threads,
# Create Events.
ENOUGH = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 35 | 1 << 38 | 1 << 44
ADMINISTRATOR = 1 << 3


def installs(permissions, *scopes):
    params = {"scopes": ["applications.commands", *scopes], "permissions": str(permissions)}
    return {"integration_types_config": {"0": {"oauth2_install_params": params}}}


@pytest.fixture
def doctor(monkeypatch, capsys):
    # The command points discord.py at its address for good.
    monkeypatch.setattr("discord.http.Route.BASE", "")
    monkeypatch.setenv("DISCORD_TOKEN", BOT_TOKEN)

    async def last_line(api):
        monkeypatch.setenv("CARDHALL_DISCORD_API", api)
        status = await asyncio.to_thread(main, ["doctor"])
        line = capsys.readouterr().out.splitlines()[-1]
        assert status == (1 if line.startswith("FIX") else 0)
        return line

    return last_line


@pytest.mark.parametrize(
    ("portal", "verdict", "saying"),
    [
        (installs(ENOUGH, "bot"), "ok", "adds the bot"),
        (installs(ADMINISTRATOR, "bot"), "ok", "adds the bot"),
        ({"integration_types_config": {"0": {}}}, "ok", "no default install settings"),
        (installs(0) | {"custom_install_url": "https://example.org"}, "ok", "custom URL"),
        (installs(0), "FIX", "add the scope bot"),
        ({"install_params": {"scopes": ["applications.commands"], "permissions": "0"}}, "FIX", "scope bot"),
        (
            installs(ENOUGH - (1 << 10) - (1 << 38), "bot"),
            "FIX",
            "allow View Channels, Send Messages in Threads.",
        ),
        (installs(ENOUGH - (1 << 44), "bot"), "FIX", "allow Create Events."),
        ({"integration_types_config": {"0": {}, "1": {}}}, "FIX", "turn User Install off"),
        ({"bot_require_code_grant": True}, "FIX", "Code Grant"),
        ({"interactions_endpoint_url": "https://example.org"}, "FIX", "Clear Interactions Endpoint URL"),
    ],
)
async def test_the_install_settings(hall, doctor, monkeypatch, portal, verdict, saying):
    application = payloads.application() | portal
    monkeypatch.setattr(payloads, "application", lambda: application)
    line = await doctor(hall.discord.api)
    assert line.split()[:2] == [verdict, "install:"]
    assert saying in line


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
async def test_a_certificate_that_is_not_trusted_is_not_blamed_on_the_network(doctor):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out own.pem"
    subprocess.run(make.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("own.pem", "key.pem")
    server = await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0, ssl=context)
    api = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/api"
    try:
        line = await doctor(api)
    finally:
        server.close()
    assert "does not trust the certificate of 127.0.0.1 (self" in line
    assert "network" not in line


@pytest.mark.parametrize("command", ["doctor", "run"])
@pytest.mark.parametrize("scheme", ["http://", ""])
async def test_discord_is_reached_through_the_environments_proxy(
    doctor, monkeypatch, capsys, command, scheme
):
    asked = []

    async def refuse(reader, writer):
        asked.append((await reader.readuntil(b"\r\n\r\n")).split()[:2])
        writer.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as proxy:
        port = proxy.sockets[0].getsockname()[1]
        ours = {"https_proxy": f"{scheme}127.0.0.1:{port}", "no_proxy": "elsewhere.test"}
        ours["CARDHALL_DISCORD_API"] = "https://localhost:1/api"
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", command),
            env=os.environ | ours | {"PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        said, _ = await process.communicate()
    assert asked == [[b"CONNECT", b"localhost:1"]]
    assert b"Check the network and HTTPS_PROXY" in said
