from collections import Counter

import pytest

from games.core.chance import FastChance
from games.jh_duel import BOX
from games.jh_duel.options import DuelOptions
from games.jh_duel.rules.odds import counter_chance, hit_chance
from games.jh_duel.rules.prizes import PRIZE_DECKS, scores
from tests.games.jh_duel.positions import RULES, dealt, drawn, hauls, legal, play, position

EIGHT_ROUNDS = ("AAKKQQJ*", "AAKKQQJ*")


def scored(first, second="", haus="standard", deck="classic", first_leader=1):
    pile = list(PRIZE_DECKS[deck])
    return scores((drawn(pile, first), drawn(pile, second)), first_leader, haus)


def hits(state):
    return [hit.result / 10 for hit in state.series.battle.hits]


def test_rule_1_each_holds_two_each_of_2_to_10_and_there_are_18_prizes():
    state = dealt()
    for hand in state.series.hands:
        assert sorted(card.rank for card in hand) == sorted([*range(2, 11)] * 2)
    prizes = Counter(prize[:2] for prize in (*state.deck, *state.series.battle.prizes))
    assert prizes == {("Jack", 10): 4, ("Queen", 20): 4, ("King", 30): 4, ("Ace", 40): 4, ("Joker", 50): 2}


def test_rule_1_a_spectator_knows_both_hands_and_which_prizes_are_to_come():
    state = RULES.deal(DuelOptions(), 2, FastChance(1))
    view = RULES.view(state, None)
    assert view.series.hands == state.series.hands
    assert sorted(view.unseen) == sorted(state.deck)


def test_rule_2_seat_0_leads_one_of_45_pairs_and_the_answer_may_not_mirror_it():
    assert RULES.to_move(dealt()) == (0,)
    assert len(legal(dealt())) == 45
    assert set(legal(dealt())) - set(legal(play(dealt(), "10.10"))) == {"10.10"}
    assert "8.7" in legal(play(dealt(), "10.5"))


def test_rule_2_round_nine_allows_the_mirror_and_plays_itself():
    state = position("JJ", EIGHT_ROUNDS, ("10 10", "10 10"))
    assert RULES.forced(state, 0)
    state = play(state, "10.10")
    assert list(legal(state)) == ["10.10"]
    assert RULES.forced(state, 1)


@pytest.mark.parametrize(
    ("pairs", "chooser"), [("10.5 8.8", 1), ("8.8 10.5", 0), ("9.2 7.4", 0), ("7.4 9.2", 1)]
)
def test_rule_3_the_higher_sum_chooses_and_then_the_highest_card(pairs, chooser):
    state = play(position("KJ"), pairs)
    assert RULES.to_move(state) == (chooser,)
    assert set(legal(state)) == {"King30", "Jack10"}


@pytest.mark.parametrize("leader", [0, 1])
def test_rule_3_a_mirror_goes_to_the_leader(leader):
    state = play(position("JJ", EIGHT_ROUNDS, ("7 3", "7 3"), leader=leader), "7.3 7.3")
    assert RULES.to_move(state) == (leader,)


def test_rule_3_two_equal_prizes_are_one_forced_move():
    state = play(position("KK"), "9.9 2.2")
    assert list(legal(state)) == ["King30"]
    assert RULES.forced(state, 0)


def test_rule_4_a_hit_of_135_loses_to_192():
    state = play(position("KJ"), "10.5 8.8 Jack10", 6, 3, 6, 6)
    assert hits(state) == [135, 192]
    assert hauls(play(state, "yield")) == ("", "JK")


@pytest.mark.parametrize(
    ("pairs", "dice", "won"), [("6.6 4.4", (2, 2, 3, 3), ("KJ", "")), ("4.4 6.6", (3, 3, 2, 2), ("", "KJ"))]
)
def test_rule_4_equal_hits_go_to_the_winner_of_the_sum(pairs, dice, won):
    assert hauls(play(position("KJ", counter=False), f"{pairs} King30", *dice)) == won


def test_rule_4_dice_go_by_seat_whoever_leads():
    assert hits(play(position("KJ", leader=1), "8.8 10.5 King30", 6, 3, 6, 6)) == [135, 192]


@pytest.mark.parametrize(
    ("dice", "won"), [((2, 3), ("", "KJ")), ((3, 3), ("J", "K")), ((4, 5), ("", "KJ"))], ids=str
)
def test_rule_5_a_counter_must_beat_the_defence_and_is_spent_either_way(dice, won):
    # A 5 defends with 5 and a 10 with 4: 10 against 12, then 15 against 12, then 20 against 20.
    state = play(position("KJ"), "5.2 10.2 King30 counter", 1, 1, 6, 6, *dice)
    assert hauls(state) == won
    assert state.series.counters == (2, 3)


def test_rule_5_defence_falls_as_the_highest_rank_rises():
    assert [legal(dealt())[f"{rank}.2"].defence for rank in range(2, 11)] == [6, 6, 6, 5, 5, 5, 4, 4, 4]


def test_rule_5_equal_hits_may_be_countered_and_yielding_is_free():
    state = play(position("KJ"), "6.6 4.4 King30", 2, 2, 3, 3)
    assert RULES.to_move(state) == (1,)
    assert set(legal(state)) == {"counter", "yield"}
    assert play(state, "yield").series.counters == (3, 3)


def test_rule_5_with_no_counters_left_the_hit_stands():
    assert hauls(play(position("KJ", counters=(0, 3)), "5.2 10.2 King30", 1, 1, 6, 6)) == ("", "KJ")


def test_rule_6_pairs_are_discarded_and_the_second_prize_brings_the_lead():
    state = play(position("KJ"), "10.10 3.2 King30 yield", 1, 1, 6, 6)
    assert RULES.to_move(state) == (1,)
    assert state.series.battle.number == 2
    assert [len(hand) for hand in state.series.hands] == [16, 16]
    assert "3.2" in legal(state)
    assert not {"3.3", "2.2"} & set(legal(state))


@pytest.mark.parametrize(
    ("haul", "standard", "alternate"),
    [("KKK", 140, 110), ("JJJ", 80, 50), ("KJ", 40, 40), ("QQQQ", 180, 120)],
)
def test_rule_7_a_haul_scores_its_prizes_and_hauses(haul, standard, alternate):
    assert scored(haul)[0] == standard
    assert scored(haul, haus="alternate")[0] == alternate


def test_rule_7_an_even_split_is_255_to_the_first_leader_against_250():
    state = play(position("JJ", EIGHT_ROUNDS, ("2 2", "3 3")), "2.2 3.3 Jack10 yield", 6, 6, 1, 1)
    assert RULES.outcome(state).scores == (255, 250)
    assert RULES.outcome(state).places == (1, 2)


def test_rule_7_more_than_half_the_points_can_still_lose_to_hauses():
    assert scored("AAAAKK*", "KKQQQQJJJJ*", first_leader=0) == (370 + 5, 430)


@pytest.mark.parametrize(("haus", "score"), [("standard", 150), ("alternate", 60)])
def test_rule_8_the_second_joker_ends_the_series_before_any_dice(haus, score):
    state = play(position("*J", ("*", "AAA"), haus=haus), "10.10 2.2 Joker50")
    assert RULES.outcome(state).scores == (score, 0)


def test_rule_8_a_counter_can_save_the_second_joker():
    state = play(position("**"), "10.10 2.2 Joker50", 6, 6, 1, 1)
    assert RULES.outcome(state) is None
    assert RULES.outcome(play(state, "yield")).scores == (150, 0)
    saved = play(state, "counter", 1, 6)
    assert RULES.outcome(saved) is None
    assert hauls(saved) == ("*", "*")


def test_rule_9_the_next_series_is_fresh_and_the_other_player_leads():
    state = play(position("**", series=2), "10.10 2.2 Joker50 counter", 6, 6, 1, 1, 6, 1)
    assert state.banked == ((150, 0),)
    assert RULES.to_move(state) == (1,)
    assert hauls(state) == ("", "")
    assert (state.series.hands, state.series.counters) == (dealt().series.hands, (3, 3))
    assert len(state.deck) == 16


@pytest.mark.parametrize(("earlier", "places"), [((0, 150), (1, 1)), ((200, 355), (2, 1))])
def test_rule_9_points_over_all_series_decide_and_equal_is_a_draw(earlier, places):
    state = position("*J", ("*", "A"), series=2)
    state = state._replace(banked=(earlier,), series=state.series._replace(number=2))
    assert RULES.outcome(play(state, "10.10 2.2 Joker50")).places == places


def test_the_fair_match_and_the_full_game_are_presets():
    assert [DuelOptions().changed(preset.values).series for preset in BOX.presets] == [2, 8]


def test_lethal_cards_and_prizes_count_their_colour():
    state = dealt(deck="lethal")
    values = {card.code: card.value for card in state.series.hands[1]}
    assert (len(values), values["5b"], values["5r"]) == (18, 58, 54)
    points = {prize.rank[0] + prize.suit.sign: prize.points for prize in PRIZE_DECKS["lethal"][:16]}
    assert [points[name] for name in ("K♠", "J♣", "K♥", "J♥")] == [32, 12, 31, 11]
    assert scored("*KKK", deck="lethal")[0] == 50 + 31 + 31 + 32 + 50


def test_lethal_forbids_only_the_same_colours_and_breaks_ties_by_colour():
    state = play(position("KJ", deck="lethal"), "9r.2b")
    assert len(legal(state)) == 18 * 17 // 2 - 1
    assert "9r.2b" not in legal(state)
    assert RULES.to_move(play(state, "9b.2r")) == (1,)


def test_lethal_hits_count_tenths_and_defence_goes_by_printed_rank():
    state = play(position("KJ", deck="lethal"), "7b.4b 4b.4r King31", 1, 2, 5, 5)
    assert hits(state) == [37.8, 92]
    assert [pair.defence for pair in state.series.battle.pairs] == [5, 6]


def test_doubles_ii_makes_480_of_two_tens():
    assert hits(play(position("KJ", doubles=True), "10.10 10.9 King30", 6, 6, 6, 6)) == [480, 228]


def test_doubling_does_not_count_in_the_sum():
    assert RULES.to_move(play(position(doubles=True, eid="game", target_die=[3]), "6.6 7.6")) == (1,)


def test_eid_with_a_die_of_3_turns_12_into_24_and_no_pair_doubles_twice():
    state = position("KJ", doubles=True, eid="game", target_die=[3])
    assert hits(play(state, "6.6 7.5 King30", 1, 1, 1, 2)) == [48, 72]


def test_eid_goes_by_printed_ranks_in_lethal():
    state = position("KJ", deck="lethal", eid="game", target_die=[3])
    assert hits(play(state, "7b.5b 6b.5b King31", 5, 5, 5, 5)) == [272, 126]


@pytest.mark.parametrize(("eid", "dice", "target"), [("game", (), 8), ("series", (6,), 18)])
def test_eid_is_rolled_once_or_for_each_series(eid, dice, target):
    state = position("*J", ("*", "A"), series=2, eid=eid, target_die=[1])
    assert play(state, "10.10 2.2 Joker50", *dice).series.doubling.target == target


def test_ward_pairs_a_weapon_with_an_attack_move_and_the_reverse_is_no_mirror():
    state = position("KJ", deck="ward")
    assert set(legal(state)) == {f"{weapon}w.{attack}a" for weapon in range(2, 11) for attack in range(2, 11)}
    assert set(legal(state)) - set(legal(play(state, "2w.9a"))) == {"2w.9a"}
    assert RULES.to_move(play(state, "2w.9a 9w.2a")) == (0,)


def test_the_winner_of_ward_takes_the_x_mechanism():
    state = play(position("*J", ("*", "A"), deck="ward"), "10w.10a 2w.2a Joker50")
    assert RULES.outcome(state).reason.endswith("The winner takes the X Mechanism.")


def test_odds_count_every_fall_of_the_dice():
    # Two players roll the same total in 146 of 1,296 ways, and the rest divide evenly.
    assert hit_chance(150, 150, False) == 575 / 1296
    assert hit_chance(150, 150, True) == (575 + 146) / 1296
    # 6 × 1 to 6 beats 1, 2, 4, 5, 6 and 6 of the multiples of 4.
    assert counter_chance(6, 4) == 24 / 36
    assert counter_chance(4, 4) == 15 / 36
