"""No container runs here. This keeps the compose files from naming what the bot does not have."""

import re
import tomllib
from pathlib import Path

import pytest

from bot.settings import PREFIX, Settings

ROOT = Path(__file__).parents[2]


@pytest.fixture(params=["compose.yaml", "compose.postgres.yaml"])
def compose(request):
    return (ROOT / request.param).read_text()


def test_each_setting_is_a_real_one_with_a_value_that_it_takes(compose, monkeypatch):
    given = re.findall(rf"(?m)^ +{PREFIX}(\w+): (.+)$", compose)
    assert given
    for name, value in given:
        monkeypatch.setenv(PREFIX + name, value)
        assert name.lower() in Settings().model_fields_set


def test_each_extra_is_a_real_one(compose):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    (extras,) = re.findall(r"EXTRAS: (.+)", compose)
    assert set(extras.split(",")) <= set(project["optional-dependencies"])


def test_no_port_is_published_and_no_secret_has_a_default(compose):
    assert "ports:" not in compose
    secrets = re.findall(r"\$\{(\w+)(..)", compose)
    assert {how for _, how in secrets} == {":?"}
    assert all(f"{name}=" in (ROOT / ".env.example").read_text() for name, _ in secrets)
