"""PostgreSQL's advisory locks are numbered. Ours are named, and this gives their numbers."""

import hashlib


def key(name: str) -> int:
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest(), "big", signed=True)


# Held by whoever looks at the schema or changes it.
SCHEMA = key("schema")
# Shared by every running bot, so that the schema is not changed under one.
RUNNING = key("running")
# Shared by the transactions of single servers, and held alone by any other transaction.
ALL_SERVERS = key("all servers")
