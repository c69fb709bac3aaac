import tomllib
from pathlib import Path

import pytest

from bot.cli import main
from tests.installing import offer, python


def test_the_new_game_is_found_under_its_name_and_passes_its_own_tests(tmp_path):
    assert main(["new", "designs/Café de Paris's"]) == 0
    folder = tmp_path / "designs/Café de Paris's"
    project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["entry-points"] == {"cardhall.games": {"cafe-de-pariss": "cardhall_cafe_de_pariss:BOX"}}
    assert not [path for path in folder.rglob("*.*") if "starter" in path.read_text("utf-8").lower()]
    offer(folder, "cafe-de-pariss", "cardhall_cafe_de_pariss")
    assert "2 passed" in python(folder, "-m", "pytest", "-p", "no:simcord", str(folder)).stdout


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("havoc", "in use"),
        ("日本", "Latin letters"),
        ("x" * 25, "1 to 24"),
        ("mine", "not empty"),
        ("mine/notes", "Cannot write"),
    ],
)
def test_a_bad_name_gets_one_line_and_nothing_is_overwritten(capsys, name, cause):
    Path("mine").mkdir()
    Path("mine/notes").write_text("kept")
    assert main(["new", name]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert [path.read_text() for path in Path().rglob("*") if path.is_file()] == ["kept"]
