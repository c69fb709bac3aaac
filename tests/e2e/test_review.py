import pytest

from bot.sessions.playing.search_pool import SearchPool
from games.computer.review import Search
from games.registry import GAMES
from tests.e2e.club import has_picture, labels, moves, parts, refusal, text


@pytest.fixture
def workers(club, monkeypatch):
    """They search in this process, and think each move worse than the one after it."""

    async def here(pool, search):
        return search()

    def judge(search, box):
        legal = list(search.decision.legal)
        return {code: (1 + legal.index(code)) / (1 + len(legal)) for code in search.codes}

    club.env.bot.sessions.computers.pool.workers = 1
    monkeypatch.setattr(SearchPool, "_in_a_process", here)
    monkeypatch.setattr(Search, "run", judge)


async def short_game(club, game="havoc"):
    """Ann resigns after a few moves."""
    result = await club.start(club.ann, club.bob, game=game)
    while min((await club.stored()).play.decisions) < 3:
        await club.press()
    await club.ann.click((await club.slash(club.ann, "leave")).response, label="Leave")
    return result


def retries(message):
    return [each["custom_id"] for each in parts(message, 2) if each["custom_id"].startswith("ch:retry:")]


@pytest.mark.parametrize("game", GAMES)
async def test_a_review_is_private_and_offers_a_second_try_before_the_better_move(club, workers, game):
    result = await short_game(club, game)
    before = text(result)
    review = (await club.ann.click(result, label="Review")).response
    assert review.ephemeral and has_picture(review)
    assert "could have done better" in text(review)
    await club.restart()
    await club.ann.click(review, label="Try again")
    assert retries(review) and not moves(review)
    assert "💡" not in text(review)
    await club.ann.click(review, label="Details")
    while retries(review):
        await club.ann.click(review, custom_id=retries(review)[-1])
    assert "rather than" in text(review)
    assert "💡" in text(review)
    await club.ann.click(review, label="Back to the chart")
    assert "Your review" in text(review)
    assert text(result) == before


async def test_review_is_on_an_ended_hand_and_in_ones_own_history(club, workers):
    result = await short_game(club)
    review = (await club.bob.click(club.hands[club.bob], label="Review")).response
    await club.bob.click(review, label="Try again")
    await club.bob.click(review, label="Show me")
    await club.bob.click(review, label="Next decision")
    assert "Try again, 2 of 3" in text(review)
    history = (await club.slash(club.ann, "history")).response
    assert "Your review" in text((await club.ann.click(history, label="Review")).response)
    assert labels((await club.slash(club.cy, "history", member=club.ann)).response) == ["Replay"]
    assert "no seat" in refusal(await club.cy.click(result, label="Review"))


async def test_a_forged_button_is_refused(club, workers):
    result = await short_game(club)
    await club.ann.click(result, label="Review")
    assert "do not know" in refusal(await club.forge(club.ann, result, "ch:bettermove:1:3"))
    assert "💡" not in refusal(await club.forge(club.ann, result, "ch:retry:1:0:nonsense"))
    assert "no seat" in refusal(await club.forge(club.cy, result, "ch:retryback:1:0:"))


async def test_a_failure_takes_the_place_of_the_progress(club, workers, monkeypatch):
    async def broken(pool, search):
        return None

    result = await short_game(club)
    monkeypatch.setattr(SearchPool, "_in_a_process", broken)
    answer = await club.ann.click(result, label="Review")
    assert "could not work out a review" in refusal(answer)
    assert not answer.followups


async def test_a_bot_with_no_search_says_so(club):
    assert "turned off" in refusal(await club.ann.click(await short_game(club), label="Review"))
