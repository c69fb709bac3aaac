"""PostgreSQL as a host offers it: over TLS, with the URL that they hand out, and behind PgBouncer."""

import shutil
import socket
import subprocess

import pytest
from pydantic import SecretStr

from benchmarks.crowd.process import until
from benchmarks.postgres import USER, throwaway_postgres
from bot.storage.engine.database import CannotSave, value
from bot.storage.engine.opening import open_database
from bot.storage.engine.schema import BadDatabase

pytestmark = pytest.mark.postgres

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


@pytest.fixture(scope="module")
def host():
    with throwaway_postgres(durable=False) as server:
        request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=hall"
        files = "-addext subjectAltName=IP:127.0.0.1 -keyout data/server.key -out data/server.crt"
        subprocess.run(f"{request} {files}".split(), check=True, capture_output=True, **server.as_owner)
        server.administer("ALTER SYSTEM SET ssl = on")
        server.stop()
        server.start()
        yield server


@pytest.fixture(autouse=True)
def no_roots_of_ones_own(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))


def certificate(host):
    return host.folder / "data" / "server.crt"


def url_with(query, server):
    return SecretStr(f"{server.new_database().get_secret_value()}?{query}")


@pytest.mark.parametrize(
    ("query", "trusted_by_the_system"),
    [
        ("sslmode=verify-full", True),
        ("sslrootcert=system", True),
        ("sslmode=verify-full&sslrootcert=system&connect_timeout=10", True),
        ("sslmode=verify-full&sslrootcert={certificate}", False),
        ("sslmode=require&channel_binding=require", False),
    ],
)
async def test_a_url_as_it_is_handed_out_connects_over_tls(host, monkeypatch, query, trusted_by_the_system):
    if trusted_by_the_system:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate(host)))
    database = await open_database(url_with(query.format(certificate=certificate(host)), host))
    try:
        assert await value(database.reader, ENCRYPTED) and await value(database.writer, ENCRYPTED)
    finally:
        await database.close()


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("sslmode=verify-full", "certificate is not trusted"),
        ("sslmode=require&sslrootcert=system", "certificate is not trusted"),
        ("sslmode=verify-full&sslrootcert=missing.crt", "certificate file or socket"),
        ("connect_timeout=soon", "cannot be read"),
    ],
)
async def test_a_failure_is_blamed_on_its_own_cause(host, query, cause):
    with pytest.raises(BadDatabase, match=cause):
        await open_database(url_with(query, host))


async def test_a_trusted_certificate_for_another_host_is_refused(host, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate(host)))
    url = url_with("sslmode=verify-full", host).get_secret_value().replace("127.0.0.1", "localhost")
    with pytest.raises(BadDatabase, match="another host"):
        await open_database(SecretStr(url))


async def test_a_server_without_tls_is_refused_when_the_url_asks_for_it(postgres):
    with pytest.raises(BadDatabase, match="does not offer the encryption"):
        await open_database(url_with("sslmode=verify-full", postgres))


@pytest.fixture
async def bounced(host):
    """A URL that leads through PgBouncer, in session mode and otherwise as it comes."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (host.folder / "users").write_text(f'"{USER}" "{host.password}"')
    (host.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={host.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = scram-sha-256\nauth_file = users\npool_mode = session\n"
    )

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([PGBOUNCER, "--quiet", "pgbouncer.ini"], **host.as_owner) as bouncer:
        try:
            await until(listens)
            yield SecretStr(host.new_database().get_secret_value().replace(f":{host.port}/", f":{port}/"))
        finally:
            bouncer.kill()


@pytest.mark.skipif(PGBOUNCER is None, reason="PgBouncer is not installed")
async def test_settings_claims_and_broadcasts_all_pass_through_pgbouncer(bounced):
    first, second, heard = await open_database(bounced), await open_database(bounced), []
    try:
        first.subscribe("forget", heard.append)
        assert [await first.claim("shard 0"), await second.claim("shard 0")] == [True, False]
        async with second.transaction(1) as connection:
            await connection.execute("INSERT INTO servers (id) VALUES (1)")
            await connection.broadcast("forget", "101")
        await until(lambda: heard == ["101"])
        assert await value(first.reader, "SELECT id FROM servers") == 1
        assert await value(first.writer, "SHOW idle_in_transaction_session_timeout") == "30s"
        with pytest.raises(CannotSave):
            await first.reader.execute("DELETE FROM servers")
    finally:
        await first.close()
        await second.close()
