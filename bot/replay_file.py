"""The file that a finished table can be downloaded as, and the checks that it is genuine."""

import hashlib
import json
import unicodedata
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.table import Table, seed_hash
from games.computer.levels import Level
from games.core.errors import Refusal
from games.core.game import Outcome, places_by
from games.core.playthrough import Playthrough
from games.registry import find_version

KIND = "cardhall-replay"
FORMAT = 1
LARGEST_FILE = 1024 * 1024


class BadReplay(Refusal):
    pass


class Sitter(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    computer: Level | None
    place: int
    score: int | None
    leaver: bool


class Replay(BaseModel):
    """Each move is `<seat>:<code>`, with seats counted from 0."""

    model_config = ConfigDict(extra="forbid")

    kind: str = KIND
    format: int = FORMAT
    table: int
    game: str
    rules_version: int
    options: dict[str, bool | int | str]
    seed: str = Field(pattern="^[0-9a-f]{64}$")
    seed_hash: str
    seats: list[Sitter]
    moves: list[Annotated[str, Field(pattern=r"^[0-9]:\S+$")]]


def write(table: Table) -> bytes:
    replay = Replay(
        table=table.id,
        game=table.box.id,
        rules_version=table.box.version,
        options=table.options.model_dump(),
        seed=table.play.seed.hex(),
        seed_hash=seed_hash(table.play.seed),
        seats=[
            Sitter(
                name=player.name, computer=player.level, place=end.place, score=end.score, leaver=end.leaver
            )
            for player, end in zip(table.players, table.results, strict=True)
        ],
        moves=[f"{seat}:{code}" for seat, code in table.play.moves],
    )
    content = replay.model_dump(mode="json")
    return json.dumps(content | {"checksum": checksum(content)}, indent=1).encode()


def checksum(content: dict[str, Any]) -> str:
    """Of the values and not the bytes, so that saving the file again in an editor does no harm."""
    canonical = json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(unicodedata.normalize("NFC", canonical).encode(errors="replace")).hexdigest()


def read(path: Path) -> Replay:
    content = _json_in(path)
    if not isinstance(content, dict) or content.get("kind") != KIND:
        raise BadReplay(f"{path} is not a Cardhall replay.")
    if isinstance(content.get("format"), int) and content["format"] > FORMAT:
        raise BadReplay(f"{path} is of a newer format than this release reads. Upgrade Cardhall.")
    if content.pop("checksum", None) != checksum(content):
        raise BadReplay(f"{path} has been altered: its checksum does not match.")
    try:
        return Replay.model_validate(content)
    except ValidationError as error:
        raise BadReplay(
            f"{path} has been altered: {str(error.errors()[0]['loc'][0])!r} is not valid."
        ) from None


def positions(replay: Replay) -> list[Playthrough]:
    """Every position from the deal on, having checked that the seed and moves lead to the stated result."""
    seed = bytes.fromhex(replay.seed)
    if seed_hash(seed) != replay.seed_hash:
        raise BadReplay("The replay has been altered: its seed does not have the hash that the table showed.")
    box = find_version(replay.game, replay.rules_version)
    try:
        options = box.options.model_validate(replay.options)
    except ValidationError:
        raise BadReplay(f"The replay has been altered: {box.name} has no such options.") from None
    found = [Playthrough.deal(box, options, len(replay.seats), seed)]
    for number, move in enumerate(replay.moves, 1):
        try:
            found.append(found[-1].play(int(move[0]), move[2:]))
        except Refusal:
            raise BadReplay(
                f"The replay has been altered: move {number} is not legal with this seed."
            ) from None
    _check_result(replay, found[-1])
    return found


def _check_result(replay: Replay, end: Playthrough) -> None:
    outcome = end.outcome
    scores = outcome.scores if outcome else (None,) * end.players
    if scores != tuple(sitter.score for sitter in replay.seats) or not _are_placed_rightly(
        replay.seats, outcome
    ):
        raise BadReplay("The replay has been altered: its moves do not lead to its result.")


def _are_placed_rightly(seats: list[Sitter], outcome: Outcome | None) -> bool:
    """Leavers come last, in the order of their going. The file does not hold that, so any order passes."""
    if outcome is None and not any(sitter.leaver for sitter in seats):
        return False
    earned = outcome.places if outcome else (1,) * len(seats)
    merits = [
        (False, -sitter.place) if sitter.leaver else (True, -place)
        for sitter, place in zip(seats, earned, strict=True)
    ]
    return places_by(merits) == tuple(sitter.place for sitter in seats)


def _json_in(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadReplay(f"Cannot read {path}: {error.strerror}.") from None
    if len(raw) > LARGEST_FILE:
        raise BadReplay(f"{path} is too large for a replay, which is at most 1 MB.")
    if not raw.strip():
        raise BadReplay(f"{path} is empty.")
    try:
        return json.loads(raw)
    except (ValueError, RecursionError) as error:
        raise BadReplay(f"{path} is not a Cardhall replay, or is cut short or damaged: {error}.") from None
