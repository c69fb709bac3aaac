"""The games on offer. An old rules version stays listed, before the new one, so that its tables replay."""

from games import cards_and_dices, conquest, havoc, jh_duel, packages, sword_shield
from games.core.box import AnyBox
from games.core.errors import UnknownGame
from games.core.language import _
from games.core.words import listed, quoted

OURS: tuple[AnyBox, ...] = (
    havoc.BOX,
    jh_duel.BOX,
    conquest.BOX,
    cards_and_dices.BOX,
    sword_shield.BOX,
)

BOXES = OURS
GAMES: dict[str, AnyBox] = {box.id: box for box in OURS}


def find_game(typed: str) -> AnyBox:
    """The newest version of the game with this id or name."""
    if box := packages.taken_by(typed, list(GAMES.values())):
        return box
    raise UnknownGame(
        _("There is no game {typed}. Choose {games}.", typed=quoted(typed), games=listed(GAMES, "or"))
    )


def find_version(game: str, version: int) -> AnyBox:
    newest = find_game(game)
    for box in BOXES:
        if (box.id, box.version) == (newest.id, version):
            return box
    raise UnknownGame(
        _(
            "This release does not have version {version} of the rules of {game}.",
            version=version,
            game=newest.name,
        )
    )


# Last, so that a package can build on one of ours with `find_game`.
INSTALLED, SKIPPED = packages.installed(OURS)
BOXES += tuple(INSTALLED)
GAMES.update({box.id: box for box in INSTALLED})
