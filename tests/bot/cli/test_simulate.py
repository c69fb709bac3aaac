import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice

import pytest

from bot.cli import main
from bot.cli import simulate as simulation
from games.computer.contest import Contest
from games.computer.levels import Level
from games.registry import GAMES


def simulate(capsys, *arguments):
    assert main(["simulate", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_json_has_the_promised_fields_and_accounts_for_every_game(capsys):
    summary = simulate(
        capsys, "Havoc on Parade", "--players", "random,Normal,easy", "--games", "12", "--set", "CARDS = 42"
    )
    assert set(summary) == {"games", "mean_moves", "moves_per_second", "shared", "players"}
    assert [set(player) for player in summary["players"]] == [{"level", "wins", "mean_score"}] * 3
    assert [player["level"] for player in summary["players"]] == ["random", "normal", "easy"]
    assert summary["shared"] + sum(player["wins"] for player in summary["players"]) == summary["games"] == 12
    # 27 turns with a draw, then a last turn and a secret choice for each of three.
    assert summary["mean_moves"] == 33


def test_a_seed_repeats_a_search_however_many_processes_share_it(capsys):
    arguments = (
        "havoc",
        "--players",
        "hard,normal",
        "--games",
        "4",
        "--seed",
        "7",
        "--effort",
        "0.1",
        "--rotate",
    )
    alone, shared = (simulate(capsys, *arguments, "--jobs", jobs)["players"] for jobs in "12")
    assert alone == shared


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], 'There is no game "chess". Choose havoc'),
        (["havoc", "--players", "random,wizard"], "Choose random, easy, normal or hard."),
        (["havoc", "--players", "random"], "takes 2–6 players, not 1."),
        (["havoc", "--set", "colour=red"], "Choose cards or protection."),
        (["havoc", "--set", "protection=some"], "Choose full, partial or none."),
        (["havoc", "--set", "cards=-42"], "Choose a number from 39 to 77."),
        (["havoc", "--set", "cards"], "name=value"),
    ],
)
def test_bad_input_is_one_line_that_lists_what_is_allowed(capsys, arguments, cause):
    assert main(["simulate", *arguments]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    ("flag", "number", "wanted"),
    [
        ("--games", "0", "a whole number from 1 to 1,000,000,000,000"),
        ("--games", "1" * 21, "a whole number from 1 to"),
        ("--games", "1" * 400, "a whole number from 1 to"),
        ("--jobs", "10000000000", "a whole number from 1 to 10,000"),
        ("--effort", "1e308", "a number from 0 to 1,000,000"),
        ("--effort", "nan", "a number from 0 to"),
    ],
)
def test_a_bad_number_is_one_line(capsys, flag, number, wanted):
    with pytest.raises(SystemExit, match="2"):
        main(["simulate", "havoc", flag, number])
    (line,) = capsys.readouterr().err.splitlines()
    assert f"'{number}' is not {wanted}" in line


def test_the_first_games_of_a_billion_come_before_the_rest_are_queued(monkeypatch):
    class Pool(ThreadPoolExecutor):
        batches = 0

        def submit(self, *arguments):
            Pool.batches += 1
            assert Pool.batches < 100
            return super().submit(*arguments)

    monkeypatch.setattr(simulation, "worker_pool", Pool)
    box = GAMES["havoc"]
    contest = Contest(box.options(), [Level.RANDOM] * 2, "seed")
    with closing(simulation._play_all(box.id, contest, 10**9, jobs=2)) as games:
        finishes = [finish for finish, _ in islice(games, 60)]
    assert finishes == [contest.play(box, number) for number in range(60)]


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_has_gone_gets_no_traceback(unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "bot", "simulate", "havoc", "--games", "1", "--jobs", "1"]
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    ended = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, env=environment, check=False)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (141, b"")


def test_a_process_with_no_standard_output_ends_well(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["simulate", "havoc", "--games", "1", "--jobs", "1"]) == 0
