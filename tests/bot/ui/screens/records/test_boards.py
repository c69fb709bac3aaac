"""What the leaderboard, stats and history say."""

from dataclasses import asdict, replace

import pytest

from benchmarks.boards import simulate
from bot.art.chart import season_lines
from bot.sessions.records import BoardQuery
from bot.sessions.records.periods import Period
from bot.sessions.records.unlisting import UnclearPerson
from bot.storage.records import standings
from bot.storage.records.standings import ALL_GAMES, PEOPLE, BoardKey, Standing
from bot.table import Person, Unrated
from bot.ui.screens.playing.result import UNRATED
from bot.ui.screens.records.history import history_screen
from bot.ui.screens.records.leaderboard import (
    RANKINGS,
    leaderboard_screen,
    ranked_by,
    read_query,
    write_query,
)
from games.computer.levels import Level
from tests.bot.hall import ANN, BOB, CY, DEE, SERVER

EVE, FLO = Person(SERVER, 105, "Eve"), Person(SERVER, 106, "Flo")
YOUNG = {
    EVE: Standing(10, 0, rating=694, beaten=2, rivals=22, lost_to=20),
    ANN: Standing(5, 4, rating=1121, provisional=True, beaten=11, rivals=12, lost_to=1),
    FLO: Standing(3, 0, rating=990, provisional=True, beaten=4, rivals=11, lost_to=7),
    BOB: Standing(11, 7, rating=1080, provisional=True, beaten=17, rivals=23, lost_to=4),
    CY: Standing(1, 1, rating=1105, provisional=True, beaten=5, rivals=5),
}


async def put_on_the_board(hall, people):
    async with hall.sessions.database.transaction() as connection:
        await connection.execute("INSERT INTO servers (id) VALUES (:id)", {"id": SERVER})
        for person, standing in people.items():
            await connection.execute(
                "INSERT INTO people VALUES (:server_id, :user_id, :name)", asdict(person)
            )
            await standings.write(
                connection, person.user_id, {BoardKey(SERVER, PEOPLE, "season 1", ALL_GAMES): standing}
            )


async def board(hall, asker, by="net", shared=False, **query):
    found = await hall.records.leaderboard(asker, ranked_by(BoardQuery(**query), by))
    return leaderboard_screen(found, shared=shared).text.splitlines()


async def test_a_young_servers_board_is_in_order_of_the_figure_in_each_row(hall):
    await put_on_the_board(hall, YOUNG)
    assert await board(hall, BOB) == [
        "### 🏆 All games · Season 1",
        "-# By rivals beaten minus lost to",
        "🥇 **You** · **+13** · beat 17, lost to 4",
        "🥈 Ann · **+10** · beat 11, lost to 1",
        "🥉 Cy · **+5** · beat 5, lost to 0",
        "` 4` Flo · **−3** · beat 4, lost to 7",
        "` 5` Eve · **−18** · beat 2, lost to 20",
    ]
    assert (await board(hall, FLO))[-1] == "-# You are 8 behind Cy."
    assert (await board(hall, BOB, "share"))[2:5] == [
        "🥇 Cy · **100%** · beat 5 of 5",
        "🥈 Ann · **92%** · beat 11 of 12",
        "🥉 **You** · **74%** · beat 17 of 23",
    ]


@pytest.mark.parametrize("by", ["share", "rating", "wins"])
async def test_after_a_draw_no_other_order_has_a_first_place(hall, by):
    await hall.played({ANN: 1, BOB: 1})
    shown = await board(hall, CY, by)
    assert shown[2] == "-# Yet to beat anyone"
    assert not any(line.startswith(("🥇", "` 1`")) for line in shown)


async def test_by_rating_ten_games_do_not_outrank_five_and_the_footnote_is_true_of_eleven(hall):
    await put_on_the_board(hall, YOUNG)
    shown = await board(hall, ANN, "rating")
    assert (shown[2], shown[6]) == (
        "🥇 **You** · **1121?** · beat 11 of 12",
        "` 5` Eve · **694** · beat 2 of 22",
    )
    assert shown[-1] == "-# ? means under 10 rated plays of any one game."


@pytest.mark.parametrize("by", ["net", "share", "rating", "wins"])
async def test_being_the_only_one_on_the_board_earns_no_medal(hall, by):
    await put_on_the_board(hall, {EVE: YOUNG[EVE]})
    assert (await board(hall, EVE, by))[2].startswith("` 1`")


async def test_a_second_of_six_beats_four_of_five(hall):
    await hall.played({ANN: 9, BOB: 8, CY: 3, DEE: 2, EVE: 1, FLO: 0})
    own = (await hall.records.leaderboard(BOB, BoardQuery(by_share=True))).own
    assert (own.standing.beaten, own.standing.rivals, own.figure, own.standing.net) == (4, 5, 80, 3)


async def test_a_shared_board_is_the_same_whoever_shares_it(hall):
    await put_on_the_board(hall, YOUNG)
    public = await board(hall, ANN, shared=True)
    assert public == await board(hall, BOB, shared=True) == await board(hall, DEE, shared=True)
    assert public[-1] == "` 5` Eve · **−18** · beat 2, lost to 20"


async def test_the_next_place_by_wins_is_counted_in_wins(hall):
    await put_on_the_board(hall, YOUNG)
    assert (await board(hall, CY, "wins"))[-1] == "-# You are 3 wins behind Ann."


async def test_a_winner_is_told_why_they_are_not_on_the_board_and_never_to_finish_a_game(hall):
    await hall.play.leave(await hall.start(ANN, BOB), BOB)
    await hall.played({CY: 9}, computer=Level.EASY)
    await hall.played({DEE: 2, EVE: 1})
    assert "a rival left in the opening" in (await board(hall, ANN))[-1]
    assert "against computers" in (await board(hall, CY))[-1]
    assert "on other boards" in (await board(hall, DEE, game="havoc"))[-1]
    assert "finish" not in (await board(hall, CY, "hard"))[-1]


async def test_an_unlisted_person_holds_no_place_and_is_told_so(hall):
    await put_on_the_board(hall, YOUNG)
    before = await board(hall, ANN)
    await hall.sessions.unlisting.set_listed(ANN, False)
    shown = await board(hall, ANN)
    assert (shown[3], shown[-1]) == (
        "🥈 Cy · **+5** · beat 5, lost to 0",
        "-# An admin has taken you off this server's boards.",
    )
    assert "Ann" not in str(await board(hall, BOB))
    await hall.sessions.unlisting.set_listed(ANN, True)
    assert await board(hall, ANN) == before


async def test_namesakes_are_unlisted_by_id_and_only_in_their_own_server(hall):
    await put_on_the_board(hall, {ANN: YOUNG[ANN], replace(BOB, name="ann"): YOUNG[BOB]})
    assert await hall.sessions.unlisting.find(SERVER, "<@101>") == ANN
    for server_id, typed in [(SERVER, "Ann"), (2, "101")]:
        with pytest.raises(UnclearPerson):
            await hall.sessions.unlisting.find(server_id, typed)


@pytest.mark.parametrize("ranking", RANKINGS)
@pytest.mark.parametrize("period", Period)
def test_every_board_survives_its_button(ranking, period):
    text = f"havoc,{ranking},{period},1"
    assert write_query(read_query(text)) == text


def test_every_reason_for_an_unrated_table_has_its_sentence():
    assert set(UNRATED) == set(Unrated)


def test_the_first_win_of_a_season_is_drawn_as_a_rise():
    assert season_lines([1000, 1053, 1095, 1053], [1, 1, 2]) == {
        1: [(0, 1000), (1, 1053), (2, 1095)],
        2: [(2, 1000), (3, 1053)],
    }


async def test_history_numbers_its_tables_and_marks_the_unrated(hall):
    await hall.played({ANN: 2, BOB: 1})
    await hall.play.leave(await hall.start(ANN, BOB), BOB)
    screen = history_screen(ANN.user_id, "Ann", await hall.records.history(SERVER, ANN.user_id, 0))
    second, first = (entry.text for entry in screen.blocks[1:])
    assert ("Table 2" in second, "unrated" in second) == (True, True)
    assert ("Table 1" in first, "unrated" in first) == (True, False)


async def test_the_default_board_finds_the_strong_players_of_young_servers():
    correlations, upside_down, empty_medals = await simulate(12)
    assert correlations[20]["net"] >= max(correlations[20].values()) - 0.05
    assert correlations[4]["net"] < correlations[20]["net"]
    assert (set(upside_down.values()), empty_medals) == ({0}, 0)


async def test_a_long_name_is_cut_so_that_its_row_fits_a_phone(hall):
    await put_on_the_board(hall, {replace(ANN, name="Maximiliana Wolkenstein"): YOUNG[ANN]})
    assert (await board(hall, BOB))[2] == "🥇 Maximiliana… · **+10** · beat 11, lost to 1"
