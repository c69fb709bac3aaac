"""Reads the parts of a URL that libpq knows and asyncpg does not, as hosts hand them out."""

import os
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from pydantic import SecretStr

SECONDS_TO_CONNECT = 5


def arguments(url: SecretStr) -> dict[str, Any]:
    """For `asyncpg.connect`."""
    address, _mark, rest = url.get_secret_value().partition("?")
    query = dict(parse_qsl(rest, strict_parsing=bool(rest)))
    # asyncpg cannot bind a login to its channel. `sslmode=verify-full` guards against the same attack.
    query.pop("channel_binding", None)
    found: dict[str, Any] = {"timeout": max(int(query.pop("connect_timeout", 0)), 0) or SECONDS_TO_CONNECT}
    if _wants_the_systems_roots(query):
        found["ssl"] = ssl.create_default_context()
        if "sslcert" in query:
            found["ssl"].load_cert_chain(query["sslcert"], query.get("sslkey"), query.get("sslpassword", ""))
    return found | {"dsn": f"{address}?{urlencode(query)}"}


def _wants_the_systems_roots(query: dict[str, str]) -> bool:
    if roots := query.get("sslrootcert") or os.environ.get("PGSSLROOTCERT"):
        return roots == "system"
    mode = query.get("sslmode") or os.environ.get("PGSSLMODE", "")
    own_roots = os.path.expanduser("~/.postgresql/root.crt")  # noqa: PTH111 (pathlib fails without a home)
    return mode.startswith("verify") and not Path(own_roots).exists()
