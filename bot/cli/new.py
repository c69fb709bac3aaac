"""Copies the starter game under a new name."""

import re
import shlex
from argparse import Namespace
from importlib.resources import files
from pathlib import Path
from unicodedata import normalize

from games.core.errors import Refusal
from games.core.words import quoted, simplified
from games.packages import GAME_ID, taken_by
from games.registry import BOXES

STARTER = Path(str(files("bot.designers"))) / "starter"


class NotWritten(Refusal):
    pass


def main(arguments: Namespace) -> None:
    folder: Path = arguments.name
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", normalize("NFC", folder.resolve().name)))
    game = simplified("-".join(words))
    if not GAME_ID.fullmatch(game):
        raise NotWritten(f"A name needs 1 to 24 Latin letters, digits or dashes, not {quoted(folder.name)}.")
    if owner := taken_by(game, BOXES):
        raise NotWritten(f"The name {game} is in use by {owner.name}. Choose another.")
    names = {
        "_starter": "_" + game.replace("-", "_"),
        "starter": game,
        "Starter": " ".join(word[0].upper() + word[1:] for word in words),
    }
    try:
        if folder.exists() and any(folder.iterdir()):
            raise NotWritten(f"{folder} is not empty. Choose another name.")
        _copy(folder, names)
    except OSError as error:
        raise NotWritten(f"Cannot write {folder}: {error.strerror}.") from None
    print(f"{names['Starter']} is in {folder}. Next:\n")
    print(f"  pip install --editable {shlex.quote(str(folder.resolve()))}")
    print(f"  cardhall check {game}\n  cardhall playtest {game}\n  cardhall playground")


def _copy(folder: Path, names: dict[str, str]) -> None:
    def renamed(text: str) -> str:
        return re.sub("|".join(names), lambda found: names[found[0]], text)

    for source in (path for path in STARTER.rglob("*") if path.suffix in (".py", ".md", ".toml")):
        target = folder / renamed(source.relative_to(STARTER).as_posix())
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(renamed(source.read_text("utf-8")), "utf-8")
