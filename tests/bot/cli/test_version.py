import tomllib
from pathlib import Path

import pytest

from bot.cli import main


def test_the_version_is_that_of_the_package(capsys):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    with pytest.raises(SystemExit) as ended:
        main(["--version"])
    assert (ended.value.code, capsys.readouterr().out) == (0, f"cardhall {project['version']}\n")
