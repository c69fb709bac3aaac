import hashlib
from dataclasses import replace

import pytest

from games.computer.review import MOST_DECISIONS, Decision, Search, most_work, review, steps_to_judge
from games.core.chance import FastChance
from games.core.playthrough import Played, Playthrough
from games.registry import GAMES
from tests import tally
from tests.games.playing import inspector, random_play

SEED = hashlib.sha256(b"review").digest()


def decision(step, played="a"):
    return Decision(step, step, 0, tally.State((0, 0)), {"a": "1", "b": "2", "c": "3"}, played)


def believing(chances_of):
    """A searcher that gives `chances_of(search)` to the moves a, b and c."""

    async def search(asked):
        search.work += asked.work
        found = dict(zip("abc", chances_of(asked), strict=True))
        return {code: found[code] for code in asked.codes}

    search.work = 0
    return search


def decisions_in(box, seat=0):
    positions = random_play(Playthrough.deal(box, box.options(), 2, SEED))
    moves = positions[-1].moves
    return [(positions[step], moves[step]) for step in steps_to_judge(moves, seat)]


def hasty(box):
    return replace(box, strategy=replace(box.strategy, effort=10))


def here(box):
    async def search(asked):
        return asked.run(box)

    return search


async def test_the_three_costliest_decisions_are_named_in_the_order_of_play():
    costs = [0.1, 0.3, 0.0, 0.05, 0.4, 0.2]
    search = believing(lambda asked: (0.5 - costs[asked.decision.step], 0.5, 0.25))
    found = await review(tally.BOX, [decision(step) for step in range(6)], search)
    assert [(each.step, each.better) for each in found.mistakes] == [(1, "b"), (4, "b"), (5, "b")]
    assert [each.cost for each in found.mistakes] == pytest.approx([0.3, 0.4, 0.2])
    assert not found.sound


@pytest.mark.parametrize("dissenter", ["study", "check 1", "check 2", "check 3"])
async def test_a_move_is_no_mistake_if_any_search_disagrees(dissenter):
    search = believing(lambda asked: (0.49, 0.5, 0) if asked.name == dissenter else (0.2, 0.5, 0))
    assert (await review(tally.BOX, [decision(0)], search)).mistakes == ()


async def test_the_cost_comes_from_the_checks_and_not_from_the_search_that_raised_the_suspicion():
    search = believing(lambda asked: (0.4, 0.5, 0) if "check" in asked.name else (0.1, 0.9, 0.89))
    (mistake,) = (await review(tally.BOX, [decision(0)], search)).mistakes
    assert mistake.chances == pytest.approx({"a": 0.4, "b": 0.5, "c": 0.49})
    assert mistake.is_mended_by("c")
    assert not mistake.is_mended_by("a")


@pytest.mark.parametrize(("cost", "sound"), [(0, True), (0.001, True), (0.03, False)])
async def test_many_small_losses_are_not_sound_play(cost, sound):
    search = believing(lambda asked: (0.5 - cost, 0.5, 0))
    found = await review(tally.BOX, [decision(step) for step in range(20)], search)
    assert (found.mistakes, found.sound) == ((), sound)


async def test_the_work_is_bounded_however_long_the_game():
    steps = steps_to_judge([Played(step % 2, "a") for step in range(15_000)], 1)
    assert (len(steps), steps[0], steps[-1]) == (MOST_DECISIONS, 1, 14_901)
    decisions = [decision(step) for step in steps]
    search = believing(lambda asked: (0.5, 0.5, 0) if asked.name == "check 3" else (0.1, 0.5, 0))
    await review(tally.BOX, decisions, search)
    assert search.work == most_work(decisions) == 150 + 6 * (3 + 1 + 2 + 3)


@pytest.mark.parametrize(
    ("played", "had_stand_in", "blamed"), [("1", False, 1), ("1", True, 0), ("0", True, 1)]
)
async def test_a_move_that_a_stand_in_may_have_made_is_never_a_mistake(played, had_stand_in, blamed):
    """Tally's stand-in always names 1, and from six behind only 7 or more wins."""
    last_turn = Playthrough(tally.BOX, 2, SEED, tally.State((6, 0), turn=11))
    made = Decision.at(last_turn, Played(1, played), had_stand_in=had_stand_in)
    assert len((await review(tally.BOX, [made], here(tally.BOX))).mistakes) == blamed


@pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
async def test_what_the_player_could_not_see_changes_nothing(box):
    box, chance = hasty(box), FastChance(1)
    real = decisions_in(box)[:8]
    swapped = [
        (replace(play, state=inspector(box).swap_hidden(play.state, 0, chance), seed=bytes(32)), move)
        for play, move in real
    ]
    if inspector(box).HIDES_CARDS:
        assert [play.state for play, _ in real] != [play.state for play, _ in swapped]
    first, second = [
        await review(box, [Decision.at(*each) for each in game], here(box)) for game in (real, swapped)
    ]
    assert first == second
    assert first.luck is (box.id != "sword-shield")


def test_conquest_is_judged_by_what_the_table_showed():
    box = GAMES["conquest"]
    play, move = max(
        decisions_in(box), key=lambda each: each[0].view(0) != box.strategy.hint_view(each[0].view(0))
    )
    assert Decision.at(play, move).view == box.strategy.hint_view(play.view(0)) != play.view(0)


def test_searches_of_different_names_draw_independently():
    box = hasty(GAMES["havoc"])
    made = Decision.at(*decisions_in(box)[3])
    first, again, other = (Search(made, tuple(made.legal), 1, name).run(box) for name in "aab")
    assert first == again != other
