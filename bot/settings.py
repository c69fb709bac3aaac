"""Settings, from the environment or a `.env` file in the working directory."""

import io
import logging
import os
import re
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn, Self
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import webencodings
from dotenv import dotenv_values
from pydantic import (
    BeforeValidator,
    Field,
    IPvAnyAddress,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, EnvSettingsSource, NoDecode, SettingsConfigDict

from games.core.errors import Refusal
from games.core.words import quoted

PREFIX = "CARDHALL_"
ENV_FILE = Path(".env")


class BadSetting(Refusal):
    pass


def read_env_file(path: Path) -> dict[str, str]:
    """Windows editors add a byte order mark, and PowerShell writes UTF-16."""
    try:
        text, _encoding = webencodings.decode(path.read_bytes(), "utf-8", errors="strict")
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except OSError as error:
        raise BadSetting(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadSetting(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    # Doubled, so that a quoted Windows path such as "C:\new\tables.db" keeps its backslashes.
    text = re.sub(r"""(?m)=\s*["'].*""", lambda line: line[0].replace("\\", "\\\\"), text)
    lines = list(enumerate(text.splitlines(), 1))

    def refuse(complaint: Any) -> NoReturn:
        # It counts from any blank lines above.
        number = next(number for number, line in lines if number >= complaint.args[0] and line.strip())
        raise BadSetting(f"Line {number} of {path} is not NAME=value.")

    # python-dotenv only logs a line that it cannot read, and would go on without that setting.
    logging.getLogger("dotenv.main").addFilter(refuse)
    try:
        values = dotenv_values(stream=io.StringIO(text, newline=None), interpolate=False)
    finally:
        logging.getLogger("dotenv.main").removeFilter(refuse)
    for number, line in lines:
        if values.get(line.partition("#")[0].strip().removeprefix("export "), "") is None:
            raise BadSetting(f"Line {number} of {path} is not NAME=value.")
    return {name.upper(): value for name, value in values.items() if value is not None}


class _Environment(EnvSettingsSource):
    """The environment over `.env`. Blank values count as unset, and stray quotes and spaces are dropped."""

    def __init__(self, settings: type[BaseSettings]) -> None:
        super().__init__(settings)
        found = (*read_env_file(ENV_FILE).items(), *os.environ.items())
        tidied = [(name.lower(), value.strip().strip("\"'“”").strip()) for name, value in found]
        self.env_vars = {name: value for name, value in tidied if value}


def _comma_separated(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _upper_case(value: Any) -> Any:
    return value.upper() if isinstance(value, str) else value


def _is_well_formed(url: str) -> bool:
    """Otherwise part of a password could be taken for the host, and be sent to a name server."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    hosts = parts.netloc.rpartition("@")[2]
    return (
        not re.search(r"[\s#]", url)
        and url.count("@") == parts.netloc.count("@") <= 1
        and all(re.fullmatch(r"(\[.*\]|[^:]*)(:\d{1,5})?", host) for host in hosts.split(","))
    )


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, populate_by_name=True, allow_inf_nan=False, hide_input_in_errors=True
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Path("cardhall.db")
    database_url: SecretStr | None = None
    computer_pause: float = Field(default=1.5, ge=0, le=60)
    search_seconds: float = Field(default=0.5, gt=0, le=5)
    search_workers: int | None = Field(default=None, ge=0, le=60)
    tables_per_person: int = Field(default=10, ge=1, le=12)
    tables_per_channel: int = Field(default=25, ge=1)
    tables_per_server: int = Field(default=500, ge=1)
    busy_tables: int = Field(default=600, ge=1)
    presses_per_second: float = Field(default=10, gt=0)
    requests_per_second: int = Field(default=50, ge=2, le=100_000)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_comma_separated)] = None
    daily_backups: int = Field(default=7, ge=0)
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: IPvAnyAddress = IPv4Address("127.0.0.1")
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(_upper_case)] = "INFO"
    discord_api: str = Field(default="https://discord.com/api/v10", pattern=r"^https?://\S+$")

    @property
    def store(self) -> Path | SecretStr:
        """The database in use: the URL's if there is one, or else the file."""
        return self.database_url or self.database

    @property
    def proxy(self) -> str | None:
        """For reaching Discord. discord.py does not look at HTTPS_PROXY and NO_PROXY by itself."""
        api, proxy = urlsplit(self.discord_api), getproxies().get("https")
        if not proxy or api.scheme != "https" or proxy_bypass(api.netloc):
            return None
        return proxy if "://" in proxy else f"http://{proxy}"

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: Any, init_settings: Any, *args: Any, **kwargs: Any
    ) -> Any:
        return init_settings, _Environment(settings_cls)

    @field_validator("database", mode="before")
    @classmethod
    def _is_no_url(cls, path: Any) -> Any:
        if re.search(r"(?i)postgres[\w+]*://|://.*@", str(path)):
            raise ValueError(f"it names a file, and a PostgreSQL URL belongs in {PREFIX}DATABASE_URL")
        return path

    @field_validator("database")
    @classmethod
    def _home_expanded(cls, path: Path) -> Path:
        return path.expanduser()

    @field_validator("database_url")
    @classmethod
    def _names_postgres(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not url.get_secret_value().startswith(("postgresql://", "postgres://")):
            raise ValueError("it must be like postgresql://user:password@host/database")
        if url and not _is_well_formed(url.get_secret_value()):
            raise ValueError(
                "check its port, and percent-encode any of @ / ? # [ ] and spaces in its password"
            )
        return url

    @field_validator("discord_token")
    @classmethod
    def _one_word(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not re.fullmatch(r"[!-~]+", token.get_secret_value()):
            raise ValueError("it has spaces or other characters that no token has")
        return token

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids and not all(0 <= shard < (self.shard_count or 0) for shard in self.shard_ids):
            raise ValueError(f"{PREFIX}SHARD_IDS must each be below {PREFIX}SHARD_COUNT, which must be set")
        return self


def unused_database_url(settings: Settings) -> str:
    """Many hosts set DATABASE_URL, but it may be another program's, so it is only pointed out."""
    if settings.database_url or "database_url" not in _Environment(Settings).env_vars:
        return ""
    return f"DATABASE_URL is not used. To store in PostgreSQL, set {PREFIX}DATABASE_URL"


def load_settings() -> Settings:
    """Turns a bad value into one line, which never repeats the token or the database's password."""
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
        name = str(problem["loc"][0]).upper() if problem["loc"] else ""
        if name == "DISCORD_TOKEN":
            cause = f"{name} cannot be used: {cause}"
        elif name in ("DATABASE", "DATABASE_URL"):
            cause = f"{PREFIX}{name} cannot be used: {cause}"
        elif name:
            cause = f"{PREFIX}{name} is {quoted(str(problem['input']))}: {cause}"
        raise BadSetting(f"{cause}.") from None
