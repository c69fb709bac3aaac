from games.core.chance import FastChance
from games.havoc.options import HavocOptions
from games.havoc.rules import Havoc
from games.havoc.rules.troops import Troop

RULES = Havoc()
LINE = "A7 B2 C9 A11 D4 E1"


def troop(code):
    return Troop("ABCDEF".index(code[0]), int(code[1:]))


def troops(codes):
    return tuple(map(troop, codes.split()))


def dealt(players=2, **options):
    return RULES.deal(HavocOptions(**options), players, FastChance(1))


def position(*hands, line="", deck="F12 F11", losses=(), **fields):
    return dealt(len(hands))._replace(
        hands=tuple(map(troops, hands)),
        line=troops(line),
        deck=troops(deck),
        losses=tuple(map(troops, losses or [""] * len(hands))),
        **fields,
    )


def last_choice(*hands, **fields):
    return position(*hands, deck="", turn=52, turns=52, **fields)


def play(state, seat, codes):
    assert troops(codes) in RULES.moves(state, seat)
    return RULES.play(state, seat, troops(codes), FastChance(0))
