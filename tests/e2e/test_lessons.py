"""`Learn`, and the next level."""

import pytest

from games.registry import GAMES
from tests.e2e.club import has_picture, labels, moves, text

HAVOC = GAMES["havoc"].lesson


async def solve(person, hand, exercise):
    await person.click(
        hand, custom_id=next(each for each in moves(hand) if each.endswith(f":{exercise.answers[0]}"))
    )


async def test_from_home_a_lesson_posts_and_stores_nothing_outlasts_a_restart_and_ends_at_a_table(club):
    games = (await club.ann.click((await club.slash(club.ann, "help")).response, label="Learn")).response
    hand = (await club.ann.click(games, custom_id="ch:learn:0:havoc")).response
    assert hand.ephemeral and has_picture(hand)
    await club.ann.click(hand, label="🔵0")
    assert "would have happened:\n> **Ann** played 🔵0 and lost 🔵7 (−7)." in text(hand)
    for exercise in HAVOC:
        await solve(club.ann, hand, exercise)
        if exercise is HAVOC[2]:
            await club.restart()
            await club.env.advance_time(86400)
        if exercise is not HAVOC[-1]:
            await club.ann.click(hand, label="Next")
    assert club.public() == []
    assert "No finished games" in text((await club.slash(club.ann, "stats")).response)
    await club.ann.click(hand, label="Play the computer")
    assert [player.level for player in (await club.stored()).players if player.level] == ["easy"]


async def test_a_double_tap_on_an_answer_skips_nothing(club):
    hand = (
        await club.ann.click((await club.slash(club.ann, "rules", game="havoc")).response, label="Learn")
    ).response
    answer = moves(hand)[1]
    for _ in range(2):
        await club.forge(club.ann, hand, answer)
    assert "1 of 7" in text(hand) and labels(hand) == ["Next"]


async def test_someone_who_learns_while_their_lobby_fills_is_told_when_it_starts(club):
    lobby = await club.lobby(club.ann, club.bob)
    hand = (await club.bob.click(lobby, label="Learn")).response
    await club.ann.click(lobby, label="Start")
    assert {"Bob"} in club.pinged()
    await solve(club.bob, hand, HAVOC[0])
    assert "Your game of Havoc on Parade has started." in text(hand)
    await club.bob.click(hand, label="My hand")
    assert "**Ann** is playing" in text(hand) or "Your turn" in text(hand)


@pytest.mark.parametrize("key", ["havoc.7", "havoc.-1", "havoc", "404.0", ""])
async def test_a_button_of_no_exercise_is_refused(club, key):
    hand = (
        await club.ann.click((await club.slash(club.ann, "rules", game="havoc")).response, label="Learn")
    ).response
    answer = (await club.forge(club.ann, hand, f"ch:move:0:{key}:A0")).response
    assert answer.ephemeral and not moves(answer)


@pytest.mark.parametrize(
    ("level", "digit", "offered"), [("easy", 9, "normal"), ("easy", 0, None), ("hard", 9, None)]
)
async def test_a_win_against_a_computer_offers_the_next_level(with_tally, club, level, digit, offered):
    hand = (await club.slash(club.ann, "play", game="tally", computer=level)).followups[0]
    while moves(hand):
        await club.ann.click(hand, custom_id=moves(hand)[min(digit, len(moves(hand)) - 1)])
    assert [label for label in labels(hand) if label.startswith("Try")] == (
        [f"Try {offered}"] if offered else []
    )
    if offered:
        await club.ann.click(hand, label=f"Try {offered}")
        assert {player.level for player in (await club.stored(2)).players} == {None, offered}
