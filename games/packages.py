"""Finds the games that other packages offer. Loading one runs its code, so the operator must trust it."""

import re
import traceback
from collections.abc import Sequence
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from typing import NamedTuple

from games.core.box import AnyBox, Box
from games.core.words import folded

GROUP = "cardhall.games"
MOST_SEATS = 12
# An id travels in the ids of buttons, which have little room and give `:` and `.` a meaning.
GAME_ID = re.compile(r"[A-Za-z0-9_-]{1,24}")


class Skipped(NamedTuple):
    name: str
    line: str


class Unusable(Exception):
    pass


def installed(ours: Sequence[AnyBox]) -> tuple[list[AnyBox], list[Skipped]]:
    """In the order of their names, so that every process skips the same one of two that clash."""
    boxes: list[AnyBox] = []
    skipped: list[Skipped] = []
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: (entry.name, entry.value)):
        try:
            boxes.append(_load(entry, (*ours, *boxes)))
        except (Exception, SystemExit) as error:
            package = entry.dist.name if entry.dist else entry.module
            line = f"The game {entry.name}, of the package {package}, is skipped. {_cause(error, entry)}"
            skipped.append(Skipped(entry.name, " ".join(line.split())))
    return boxes, skipped


def taken_by(name: str, boxes: Sequence[AnyBox]) -> AnyBox | None:
    return next((box for box in boxes if folded(name) in (folded(box.id), folded(box.name))), None)


def _cause(error: BaseException, entry: EntryPoint) -> str:
    if isinstance(error, Unusable):
        return str(error)
    places = [
        f" (line {line} of {frame.f_code.co_filename})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] == entry.module.partition(".")[0]
    ]
    return f"{type(error).__name__}: {error}{places[-1] if places else ''}"


def _load(entry: EntryPoint, present: Sequence[AnyBox]) -> AnyBox:
    box = entry.load()
    if not isinstance(box, Box):
        raise Unusable(f"{entry.value} is not a Box.")
    if not GAME_ID.fullmatch(box.id):
        raise Unusable(f"Its id, {box.id!r}, must be 1 to 24 letters, digits or dashes.")
    for name in (box.id, box.name):
        if owner := taken_by(name, present):
            raise Unusable(f"{name!r} is in use by {owner.name}.")
    if not (box.players and box.players.step == 1 and box.players[0] >= 2 and box.players[-1] <= MOST_SEATS):
        raise Unusable(f"Its players must be an unbroken range within 2 to {MOST_SEATS}.")
    # Every language reads this folder, so a wrong name must fail here and not in other games.
    files(box.package)
    return box
