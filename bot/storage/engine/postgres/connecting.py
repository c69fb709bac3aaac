"""Reaching the server, and saying why that failed without ever repeating the URL, which holds a password."""

import socket
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import asyncpg
from asyncpg import exceptions
from pydantic import SecretStr
from sqlalchemy.exc import DBAPIError

from bot.storage.engine.postgres import address
from bot.storage.engine.schema import BadDatabase

OLDEST_POSTGRES = 14
SECONDS_TO_ANSWER = 10

_SESSION_SETTINGS = {
    # A process that hangs, or whose machine dies, must not keep its locks and claims.
    "idle_in_transaction_session_timeout": "30s",
    "tcp_keepalives_idle": "15",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    # Compiling a query takes longer than any of ours takes to run.
    "jit": "off",
}
# SQLSTATE classes: the connection, a read-only server, a refused login, a missing database, a deadlock,
# a full disk, a lock that is not given, a shutdown, and a failing disk.
_OUTAGES = ("08", "25006", "25P03", "28", "3D", "40", "53", "55", "57", "58")


def options(url: SecretStr, application_name: str = "cardhall") -> dict[str, Any]:
    return address.arguments(url) | {
        "command_timeout": SECONDS_TO_ANSWER,
        "server_settings": {"application_name": application_name},
    }


async def set_up(connection: asyncpg.Connection, **settings: str) -> None:
    """After connecting, because PgBouncer refuses these as start-up parameters."""
    settings = _SESSION_SETTINGS | settings
    await connection.execute(
        "SELECT set_config(name, value, false) FROM unnest($1::text[], $2::text[]) AS each (name, value)",
        list(settings),
        list(settings.values()),
    )


def is_outage(error: BaseException) -> bool:
    """Whether the server or the way to it is at fault, and not the statement."""
    if isinstance(error, asyncpg.PostgresError):
        return str(error.sqlstate).startswith(_OUTAGES)
    if isinstance(error, asyncpg.InterfaceError):
        return not isinstance(error, ValueError)
    return isinstance(error, OSError | exceptions.InternalClientError)


@asynccontextmanager
async def connected(url: SecretStr) -> AsyncIterator[asyncpg.Connection]:
    """For the operator's commands and for migrations, which may take long. Failures become one line."""
    with explained():
        try:
            connection = await asyncpg.connect(**options(url) | {"command_timeout": None})
        except ssl.SSLError:
            # A failed verification is a ValueError too.
            raise
        except (ValueError, OverflowError):
            raise BadDatabase(
                "CARDHALL_DATABASE_URL cannot be read. Check its port and options, and percent-encode "
                "any of @ : / ? # in the password."
            ) from None
        try:
            await _check_server(connection)
            await set_up(connection, idle_in_transaction_session_timeout="0")
            yield connection
        finally:
            connection.terminate()


async def _check_server(connection: asyncpg.Connection) -> None:
    if (version := connection.get_server_version().major) < OLDEST_POSTGRES:
        raise BadDatabase(f"Cardhall needs PostgreSQL {OLDEST_POSTGRES} or newer, and this is {version}.")
    if (encoding := connection.get_settings().server_encoding) != "UTF8":
        raise BadDatabase(f"The PostgreSQL database is in {encoding}. Create it with the encoding UTF8.")
    if await connection.fetchval("SHOW transaction_read_only") == "on":
        raise BadDatabase("The PostgreSQL database is read-only. Name the primary server, not a standby.")


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise BadDatabase(f"Cannot use PostgreSQL: {cause(error.orig.__cause__)}.") from None  # type: ignore[union-attr]
    except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, exceptions.InternalClientError) as error:
        raise BadDatabase(f"Cannot use PostgreSQL: {cause(error)}.") from None


def cause(error: BaseException | None) -> str:
    """In a URL that is a little wrong, part of the password is taken for a host or a name. None is quoted."""
    match error:
        case exceptions.InvalidAuthorizationSpecificationError():
            return "it refused the user or password in CARDHALL_DATABASE_URL"
        case exceptions.InvalidCatalogNameError():
            return "it has no database of the name in CARDHALL_DATABASE_URL"
        case exceptions.UndefinedObjectError():
            return "it does not know an option in CARDHALL_DATABASE_URL"
        case asyncpg.PostgresError():
            return str(error).splitlines()[0].rstrip(".")
        case socket.gaierror():
            return "the host in CARDHALL_DATABASE_URL is not known"
        case ssl.SSLCertVerificationError():
            return "its certificate is not trusted, or is for another host (see docs/postgresql.md)"
        case FileNotFoundError():
            return "a certificate file or socket named in CARDHALL_DATABASE_URL does not exist"
        case ssl.SSLError():
            return f"its certificate or encryption failed ({error.reason})"
        case TimeoutError():
            return "it did not answer in time"
        case ConnectionError() if "SSL" in str(error):
            return "it does not offer the encryption that CARDHALL_DATABASE_URL asks for"
        case ConnectionResetError() | BrokenPipeError():
            return "the connection was lost"
        case OSError():
            return "nothing answers at the host and port in CARDHALL_DATABASE_URL"
    return "the connection was lost"
