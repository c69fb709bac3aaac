"""Follows docs/designing.md in a fresh environment, away from the checkout. It downloads packages."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from simcord.components import walk_components

from tests.phone import ROOT

pytestmark = pytest.mark.install
SOURCES = ("bot", "games", "pyproject.toml", "hatch_build.py", "README.md")


def run(*command, **how):
    done = subprocess.run(command, capture_output=True, text=True, **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel_of(source):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", source, source)
    return next(source.glob("*.whl")).as_uri()


def git_url_of(source):
    author = ("-c", "user.name=Cardhall", "-c", "user.email=")
    for command in (("init",), ("add", "."), ("commit", "--message", "Cardhall")):
        run("git", *author, *command, cwd=source)
    return f"git+file://localhost{source}"


def play_a_whole_game(url):
    def ask(path, **action):
        body = json.dumps(action | {"person": "Ann", "channel": ""}).encode() if action else None
        request = Request(url + path, body, {"Content-Type": "application/json"})
        return json.load(build_opener(ProxyHandler({})).open(request))

    ask("api/act", kind="command", name="play", options={"game": "prize-fight", "computer": "hard"})
    for _look in range(600):
        hand = next(each for each in ask("api/state?person=Ann")["messages"] if each["private"])
        ids = [part.get("custom_id", "") for part in walk_components(hand["components"])]
        if any(each.startswith("ch:rematch:") for each in ids):
            return ask("api/state?person=Ann")["messages"]
        if moves := [each for each in ids if each.startswith("ch:move:")]:
            ask("api/act", kind="press", message=hand["id"], id=moves[0])
        time.sleep(0.1)
    raise AssertionError("The game did not end.")


@pytest.mark.parametrize("address_of", [wheel_of, git_url_of])
def test_a_designer_gets_from_nothing_to_a_whole_game(tmp_path, address_of):
    (source := tmp_path / "source").mkdir()
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("*.mo", "__pycache__"))
        else:
            shutil.copy(ROOT / name, source)
    address = address_of(source)
    run(sys.executable, "-m", "venv", "fresh")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {
        "PATH": f"{tmp_path / 'fresh/bin'}{os.pathsep}{os.environ['PATH']}",
        "CARDHALL_COMPUTER_PAUSE": "0",
    }
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/designing.md").read_text("utf-8"), re.DOTALL)
    said = ""
    for line in "".join(blocks).replace("ADDRESS", address).splitlines():
        if (command := shlex.split(line, comments=True))[1] != "playground":
            said += run(*command, env=environment)
            continue
        with subprocess.Popen([*command, "--no-browser"], stdout=subprocess.PIPE, env=environment) as server:
            try:
                said += json.dumps(
                    play_a_whole_game(re.search(r"http\S+", server.stdout.readline().decode())[0])
                )
            finally:
                server.terminate()
    for sign in ("kept the contract", "2 passed", "Seat 1's share of wins", "The most points win."):
        assert sign in said
    assert "<svg" in (tmp_path / "report.html").read_text("utf-8")
