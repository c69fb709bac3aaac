import hashlib
import json
import random
from pathlib import Path

import pytest

from bot import replay_file
from bot.cli import main
from bot.cli.replay import _label
from bot.table import Person
from games.computer.levels import Level
from games.core.playthrough import Playthrough
from games.core.scene import code_of
from games.registry import GAMES
from tests.bot.hall import ANN, BOB

SAVED = Path(__file__).with_name("replay-format-1.json")


def replay(capsys, content):
    Path("replay.json").write_bytes(content)
    return main(["replay", "replay.json"]), capsys.readouterr()


def forged(**changes):
    """Altered by someone who also knew to mend the checksum."""
    content = json.loads(SAVED.read_bytes()) | changes
    del content["checksum"]
    return json.dumps(content | {"checksum": replay_file.checksum(content)}).encode()


@pytest.mark.parametrize("game", list(GAMES))
async def test_a_finished_table_checks_out_against_the_hash_of_its_seed(hall, capsys, game):
    table = await hall.finish(await hall.start(ANN, game=game, computer=Level.NORMAL))
    status, printed = replay(capsys, replay_file.write(table))
    assert status == 0
    assert f"deal {hashlib.sha256(table.play.seed).hexdigest()[:16]}" in printed.out
    assert f"{len(table.play.moves):>4}. " in printed.out


async def test_a_resigned_table_checks_out_and_a_name_cannot_drive_the_terminal(hall, capsys):
    sly = Person(ANN.server_id, 7, "\x1b[2Jx")
    status, printed = replay(
        capsys, replay_file.write(await hall.play.leave(await hall.start(sly, BOB), sly))
    )
    assert status == 0
    assert '"[2Jx", forfeited' in printed.out


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True, ensure_ascii=False).encode(),
        lambda text: json.dumps(json.loads(text, object_pairs_hook=lambda pairs: dict(pairs[::-1]))).encode(),
    ],
    ids=["bom", "utf-16", "crlf", "reindented", "reordered"],
)
def test_a_file_that_an_editor_saved_again_reads_the_same(capsys, save):
    original = replay(capsys, SAVED.read_bytes())
    assert original[0] == 0
    assert replay(capsys, save(SAVED.read_text())) == original


def test_a_name_whose_accent_was_saved_apart_from_its_letter_is_no_alteration(capsys):
    assert b"Zo\\u00eb" in SAVED.read_bytes()
    assert replay(capsys, SAVED.read_bytes().replace(b"\\u00eb", b"e\\u0308"))[0] == 0


BAD_FILES = {
    "is cut short or damaged: Expecting property name enclosed in double quotes: line 22": lambda: (
        SAVED.read_bytes()[:400]
    ),
    "is empty": lambda: b"",
    "too large": lambda: SAVED.read_bytes() + b" " * 2**20,
    "not a Cardhall replay": lambda: b"\x89PNG\r\n",
    "is not a Cardhall": lambda: b"[" * 100_000,
    "newer format": lambda: forged(format=2),
    "checksum does not match": lambda: SAVED.read_bytes().replace(b"Ann", b"Eve"),
    "damaged: Expecting property name enclosed in double quotes: line 13 column 2": lambda: (
        SAVED.read_bytes().replace(b'"seats":', b"seats")
    ),
    "seed does not have the hash": lambda: forged(seed="00" * 32),
    "move 1 is not legal": lambda: forged(moves=["1:A1"]),
    "do not lead to its result": lambda: forged(moves=[]),
    "no such options": lambda: forged(options={"cards": 5}),
    "'moves' is not valid": lambda: forged(moves=[7]),
    "version 9 of the rules": lambda: forged(rules_version=9),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_one_line_that_names_the_cause(capsys, cause):
    status, printed = replay(capsys, BAD_FILES[cause]())
    (line,) = printed.err.splitlines()
    assert (status, printed.out) == (1, "")
    assert cause in line


def placed(*standings):
    """The saved game, whose moves put its seats 1st, 3rd and 2nd. A star marks a leaver."""
    seats = json.loads(SAVED.read_bytes())["seats"]
    for sitter, standing in zip(seats, standings, strict=True):
        sitter.update(place=int(standing.rstrip("*")), leaver=standing.endswith("*"))
    return forged(seats=seats)


@pytest.mark.parametrize("standings", ["1 3 2", "1 2 3*", "1 3* 2", "1 2* 3*", "1 3* 2*", "1 2* 2*"])
def test_leavers_come_last_in_any_order(capsys, standings):
    assert replay(capsys, placed(*standings.split()))[0] == 0


@pytest.mark.parametrize(
    "standings", ["2 1* 3", "1 1* 2", "1 2* 3", "2 3* 1", "1 3* 1", "1 9* 2", "1 3* 3*", "1 0* 2", "1 2 3"]
)
def test_a_leaver_excuses_no_other_places(capsys, standings):
    status, printed = replay(capsys, placed(*standings.split()))
    assert status == 1
    assert "do not lead to its result" in printed.err


@pytest.mark.parametrize("game", list(GAMES))
def test_a_line_names_the_move_and_leaves_out_the_turning_of_pages(game):
    box, chance = GAMES[game], random.Random(1)
    position = Playthrough.deal(box, box.options(), 2, bytes(32))
    while position.to_move and len(position.moves) < 12:
        seat = position.to_move[0]
        codes = sorted(
            {code_of(choice) for choice in position.scene(seat).choices if not choice[-1].shortcut}
        )
        for code in chance.sample(codes, min(len(codes), 5)):
            label = _label(position, seat, code)
            assert label and "More" not in label and "…" not in label
            assert label.startswith("Swap, ") == code.startswith("swap-")
        position = position.play(seat, chance.choice(codes))
