import random
import statistics

import pytest

from bot.runtime.clock import DAY
from bot.sessions.records import BoardQuery, ratings
from bot.storage.records.standings import Standing
from bot.table import Unrated
from games.computer.levels import Level
from games.core.game import places_by
from tests.bot.hall import ANN, BOB, CY, DEE, result_of

# By hand, from Weng and Lin's Bradley-Terry update for two new players:
# variance = (25/3)² + (25/300)² = 69.451, c = √(2 × 69.451 + 2 × (25/6)²) = 13.177,
# and mu moves by variance / c × ½ = 2.635, which at 20 points each is 53.
FIRST_WIN = 53


async def wins_board(hall, **query):
    board = await hall.records.leaderboard(ANN, BoardQuery(by_rating=False, **query))
    return {entry.name: (entry.standing.wins, entry.standing.games) for entry in board.entries}


async def test_a_first_game_moves_two_ratings_equally_and_both_are_provisional(hall):
    table = await hall.played({ANN: 2, BOB: 1})
    assert [
        (r.rating_before, r.rating, r.provisional) for r in (result_of(table, ANN), result_of(table, BOB))
    ] == [
        (1000, 1000 + FIRST_WIN, True),
        (1000, 1000 - FIRST_WIN, True),
    ]


async def test_a_shared_place_is_a_draw_between_those_who_share_it(hall):
    table = await hall.played({ANN: 2, BOB: 2, CY: 1})
    assert [result_of(table, person).rating for person in (ANN, BOB, CY)] == [1053, 1053, 895]


async def test_computers_are_left_out_of_the_rating(hall):
    table = await hall.played({ANN: 2, BOB: 0}, computers=3)
    assert [(result_of(table, p).place, result_of(table, p).rating) for p in (ANN, BOB)] == [
        (1, 1053),
        (5, 947),
    ]


async def test_a_rating_is_provisional_for_nine_games(hall):
    provisional = []
    for _ in range(10):
        provisional.append(result_of(await hall.played({ANN: 2, BOB: 1}), ANN).provisional)
        await hall.wait(DAY)
    assert provisional == [True] * 9 + [False]


async def test_farming_a_friend_stops_at_five_a_day_on_both_boards(hall):
    tables = [await hall.played({ANN: 2, BOB: 1}) for _ in range(7)]
    assert [result_of(table, ANN).unrated for table in tables] == [None] * 5 + [Unrated.PAIR_LIMIT] * 2
    assert await wins_board(hall) == {"Ann": (5, 5), "Bob": (0, 5)}
    assert (await hall.records.stats(ANN, ANN.user_id)).games["tally"].best_streak == 5
    await hall.wait(12 * 3600)
    assert result_of(await hall.played({ANN: 2, BOB: 1}), ANN).unrated is None


async def test_a_third_player_does_not_reopen_a_pair_that_is_at_its_limit(hall):
    for _ in range(5):
        await hall.played({ANN: 1, BOB: 1})
    table = await hall.played({ANN: 3, CY: 2, BOB: 1})
    # Five draws leave both at 1000. Against Cy alone, each moves less than a new player would.
    ann, bob = result_of(table, ANN).rating - 1000, result_of(table, BOB).rating - 1000
    assert 0 < ann == -bob < FIRST_WIN


async def test_a_friend_who_asks_to_be_forgotten_does_not_reset_the_limit(hall):
    for _ in range(5):
        await hall.played({ANN: 2, BOB: 1})
    await hall.sessions.privacy.forget(BOB.user_id)
    assert result_of(await hall.played({ANN: 2, BOB: 1}), ANN).unrated is Unrated.FORGOTTEN_RIVAL


async def test_someone_known_from_before_is_not_taken_for_a_forgotten_rival(hall):
    await hall.played({CY: 2, DEE: 1})
    for _ in range(5):
        await hall.played({ANN: 2, BOB: 1})
    await hall.sessions.privacy.forget(BOB.user_id)
    assert result_of(await hall.played({ANN: 2, CY: 1}), ANN).unrated is None


async def test_false_starts_do_not_use_up_a_pairs_meetings(hall):
    for _ in range(5):
        await hall.play.leave(await hall.start(ANN, BOB), BOB)
    table = await hall.played({ANN: 2, BOB: 1})
    assert [result.unrated for result in table.results] == [None, None]


def test_winning_among_six_new_players_is_worth_two_duels():
    # Two of the 52.7 points above.
    assert ratings.rated(Standing(), 1, [(Standing(), place) for place in range(2, 7)]).rating == 1105


def test_no_table_moves_a_rating_by_more_than_twice_its_weightiest_duel():
    luck = random.Random(0)
    for _ in range(300):
        (ours, place), *rivals = (
            (Standing(mu=luck.uniform(10, 40), sigma=luck.uniform(2, 8.3)), luck.randint(1, 6))
            for _ in range(luck.randint(2, 6))
        )
        duel = max(abs(ratings.rated(ours, place, [rival]).mu - ours.mu) for rival in rivals)
        assert abs(ratings.rated(ours, place, rivals).mu - ours.mu) <= 2 * duel + 1e-9


async def test_a_friend_who_resigns_at_once_twenty_times_gives_nothing_and_pays(hall):
    for _ in range(20):
        table = await hall.play.leave(await hall.start(ANN, BOB), BOB)
        assert result_of(table, BOB).rating < result_of(table, BOB).rating_before
        assert result_of(table, ANN).unrated is Unrated.EARLY_LEAVER
        await hall.wait(DAY)
    assert "Ann" not in await wins_board(hall)


@pytest.mark.parametrize(("turns_each", "winners_rating"), [(2, None), (3, 1000 + FIRST_WIN)])
async def test_the_opening_is_a_players_first_three_turns(hall, turns_each, winners_rating):
    table_id = await hall.start(ANN, BOB)
    await hall.turns(table_id, 2 * turns_each)
    table = await hall.play.leave(table_id, BOB)
    assert (result_of(table, ANN).rating, result_of(table, BOB).rating) == (winners_rating, 1000 - FIRST_WIN)


async def test_a_friend_who_lets_the_stand_in_play_from_the_start_gives_nothing(hall):
    table_id = await hall.start(ANN, BOB)
    while (await hall.get(table_id)).live:
        await (hall.turns(table_id) if await hall.on_turn(table_id) == ANN else hall.wait(30))
    assert result_of(await hall.get(table_id), ANN).unrated is Unrated.EARLY_LEAVER


async def test_beating_the_easy_computer_twenty_times_earns_no_place_among_people(hall):
    for _ in range(20):
        assert result_of(await hall.played({ANN: 9}, computer=Level.EASY), ANN).unrated is Unrated.ALONE
    assert await wins_board(hall) == {}
    assert await wins_board(hall, ladder="hard") == {}
    assert await wins_board(hall, ladder="easy") == {"Ann": (20, 20)}


async def test_a_hinted_win_is_on_no_board(hall):
    table_id = await hall.start(ANN, computer=Level.HARD)
    await hall.play.hint(table_id, ANN, 0)
    assert result_of(await hall.finish(table_id, {ANN: 9}), ANN).unrated is Unrated.HINTED
    assert await wins_board(hall, ladder="hard") == {}


def league_correlation(seed):
    """Thirty players, twenty games each, at tables of two to six.

    Strengths are evenly spaced. A performance is strength plus normal luck, so that of two players a
    third of the field apart, the stronger wins about three games in four.
    """
    luck = random.Random(seed)
    standings = [Standing()] * 30
    for _ in range(20):
        order, size = luck.sample(range(30), 30), luck.choice([2, 2, 2, 3, 5, 6])
        for table in (order[start : start + size] for start in range(0, 30, size)):
            places = places_by([luck.gauss(strength, 10) for strength in table])
            field = [(standings[player], place) for player, place in zip(table, places, strict=True)]
            for seat, player in enumerate(table):
                standings[player] = ratings.rated(*field[seat], field[:seat] + field[seat + 1 :])
    ranks = places_by([-standing.rating for standing in standings])
    return statistics.correlation(ranks, range(30))


@pytest.mark.parametrize("seed", range(5))
def test_a_league_of_known_strengths_is_ranked_well_after_twenty_games(seed):
    assert league_correlation(seed) >= 0.8


async def test_a_friends_forget_me_cannot_erase_a_loss_to_someone_else(hall):
    for _ in range(5):
        await hall.played({ANN: 1, CY: 1})
    await hall.sessions.privacy.forget(CY.user_id)
    table = await hall.played({ANN: 0, BOB: 9})
    assert result_of(table, ANN).rating < 1000 < result_of(table, BOB).rating
