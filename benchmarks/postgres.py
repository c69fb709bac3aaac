"""A throwaway PostgreSQL server on loopback, for tests and benchmarks."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import SecretStr

USER = "cardhall"
NOBODY = 65534
PATIENCE = 60


def programs() -> Path:
    """Debian keeps the server's programs off the path."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    if installed := list(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return max(installed, key=lambda initdb: float(initdb.parts[-3])).parent
    raise FileNotFoundError("PostgreSQL is not installed. On Debian: apt-get install postgresql")


class Postgres:
    def __init__(self, folder: Path, durable: bool) -> None:
        self.password = secrets.token_hex(12)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self.folder, self._durable = folder, durable
        self._numbers = count(1)
        self._process: subprocess.Popen[bytes] | None = None
        # PostgreSQL refuses to run as root.
        self.as_owner: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:
            os.chown(folder, NOBODY, NOBODY)
            self.as_owner |= {"user": NOBODY, "group": NOBODY, "extra_groups": []}

    @property
    def pid(self) -> int:
        assert self._process
        return self._process.pid

    def initialise(self) -> None:
        (self.folder / "password").write_text(self.password)
        (self.folder / "password").chmod(0o644)
        options = [f"--username={USER}", "--pwfile=password", "--auth=password", "--no-sync"]
        command = [str(programs() / "initdb"), *options, "--encoding=UTF8", "--no-locale", "data"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self.as_owner)

    def start(self) -> None:
        if self._process:
            return
        options = [f"--port={self.port}", "--listen_addresses=127.0.0.1", "--unix_socket_directories="]
        options.append(f"--fsync={'on' if self._durable else 'off'}")
        with (self.folder / "log").open("ab") as log:
            command = [str(programs() / "postgres"), "-D", "data", *options]
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self.as_owner)
        deadline = time.monotonic() + PATIENCE
        while subprocess.call([programs() / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]):
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"PostgreSQL did not start:\n{(self.folder / 'log').read_text()}")
            time.sleep(0.05)

    def stop(self, *, crash: bool = False) -> None:
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait(PATIENCE)
            self._process = None

    def url(self, database: str) -> SecretStr:
        return SecretStr(f"postgresql://{USER}:{self.password}@127.0.0.1:{self.port}/{database}")

    def new_database(self, options: str = "") -> SecretStr:
        name = f"hall_{next(self._numbers)}"
        self.administer(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def drop(self, url: SecretStr) -> None:
        self.administer(f"DROP DATABASE {url.get_secret_value().rpartition('/')[2]} WITH (FORCE)")

    def administer(self, sql: str, url: SecretStr | None = None) -> None:
        address = (url or self.url("postgres")).get_secret_value()
        subprocess.run([programs() / "psql", "--quiet", "--no-psqlrc", "-c", sql, address], check=True)


@contextmanager
def throwaway_postgres(*, durable: bool = True) -> Iterator[Postgres]:
    """One that is not `durable` does not wait for the disk."""
    with tempfile.TemporaryDirectory(prefix="cardhall-postgres-") as folder:
        server = Postgres(Path(folder), durable)
        server.initialise()
        try:
            server.start()
            yield server
        finally:
            server.stop(crash=True)
