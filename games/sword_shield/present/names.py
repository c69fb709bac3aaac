"""How cards, orbs and characters are written."""

from collections.abc import Iterable

from games.core.game import Seat
from games.core.language import N_, _
from games.core.scene import who
from games.sword_shield.rules.board import Board, Domain
from games.sword_shield.rules.cards import Card, is_sword, value
from games.sword_shield.rules.characters import Character, Skill
from games.sword_shield.rules.rings import Claim

# One for each domain, so that a character is never mistaken for a cell or a player.
BEASTS = (
    *(N_("Ape"), N_("Bear"), N_("Crow"), N_("Deer"), N_("Elk")),
    *(N_("Fox"), N_("Goat"), N_("Hare"), N_("Ibis"), N_("Jay")),
    *(N_("Kite"), N_("Lynx"), N_("Mole"), N_("Newt"), N_("Owl")),
    *(N_("Puma"), N_("Quail"), N_("Ram"), N_("Seal"), N_("Toad")),
    *(N_("Urchin"), N_("Viper"), N_("Wolf"), N_("Yak"), N_("Zebra")),
)

SKILL_NAMES = {
    Skill.FURY: N_("Fury"),
    Skill.PIERCE: N_("Pierce"),
    Skill.BASH: N_("Bash"),
    Skill.CHARGE: N_("Charge"),
}

SKILL_EFFECTS = {
    Skill.FURY: N_("Fury doubles its attack, once."),
    Skill.PIERCE: N_("Pierce halves the enemy's defence, once."),
    Skill.BASH: N_("Bash attacks with its defence, once."),
    Skill.CHARGE: N_("Charge adds its defence to its attack, once."),
}

# Short enough for all four to stand side by side in a picture.
SKILL_CAPTIONS = {
    Skill.FURY: N_("attack ×2"),
    Skill.PIERCE: N_("halves defence"),
    Skill.BASH: N_("hits with defence"),
    Skill.CHARGE: N_("attack + defence"),
}


def side_name(seat: Seat, reader: Seat | None) -> str:
    """For where a player's name cannot stand."""
    if reader is None:
        return _("Second player") if seat else _("First player")
    return _("You") if seat == reader else _("Your rival")


def by_player(figures: Iterable[object]) -> str:
    return " · ".join(f"{who(seat)} {figure}" for seat, figure in enumerate(figures))


def card_emoji(card: Card) -> str:
    return "⚔️" if is_sword(card) else "🛡️"


def short_name(card: Card) -> str:
    return f"{card_emoji(card)}{value(card)}"


def full_name(card: Card) -> str:
    if is_sword(card):
        return _("sword {value}", value=value(card))
    return _("shield {value}", value=value(card))


def arrow(orb: Claim) -> str:
    return "↻" if orb.clockwise else "↺"


def sequence(board: Board, domain: Domain) -> str:
    """A held domain's values in the order that they run, such as `1-2-2-4 ↻`."""
    orb = board.orbs[domain]
    assert orb
    return f"{'-'.join(sorted(str(value(card)) for card in board.cards_around(domain)))} {arrow(orb)}"


def beast(character: Character) -> str:
    return _(BEASTS[character.domain])


def skill_name(character: Character) -> str:
    return _(SKILL_NAMES[character.skill]) if character.skill else ""


def profile(character: Character) -> str:
    return f"{beast(character)} {character.attack}/{character.defence} {skill_name(character)}".rstrip()
