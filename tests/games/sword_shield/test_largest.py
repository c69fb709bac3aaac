from games.sword_shield import BOX
from tests.games.playing import check_largest
from tests.games.sword_shield.positions import DOMAINS, GOLD_CLOCKWISE, battle, legal, position


def test_every_exchange_with_a_grid_that_is_all_but_one_domain_ours_can_be_reached():
    state = position("", gold="w1 h2", orbs=dict.fromkeys(DOMAINS[1:], GOLD_CLOCKWISE))
    # Two cards, and every cell but A1.
    assert sum(code.startswith("exchange") for code in legal(state)) == 2 * 35
    check_largest(BOX, state)


def test_every_attack_of_a_battle_with_all_25_characters_can_be_reached():
    gold = " ".join(f"8/{defence}-Fury" for defence in range(15))
    blue = " ".join(f"{attack}/{6 + attack}" for attack in range(9, -1, -1))
    state = battle(gold, blue)
    # Defences 6 and 7 fall to a plain attack, and the other eight to each of fifteen Furies.
    assert len(legal(state)) == 2 + 8 * 15
    check_largest(BOX, state)
