import pytest

from games.core.strategy import FixedWork, OutOfBudget
from games.core.worths import corrected, deepened

BY_DEPTH = [{"a": 1, "b": 5, "c": 4}, {"b": 2, "c": 3}, {"b": 9, "c": 7}]


def judge_at(depth, budget):
    def judge(move):
        if not budget.spend():
            raise OutOfBudget
        return BY_DEPTH[depth][move]

    return judge


@pytest.mark.parametrize(
    ("work", "worths"), [(0, [1, 5, 4]), (1, [1, 5, 4]), (2, [-1, 2, 3]), (3, [-1, 2, 3]), (99, [5, 9, 7])]
)
def test_only_whole_passes_count_and_a_move_left_behind_stays_four_behind_the_best(work, worths):
    assert deepened("abc", judge_at, range(3), 2, FixedWork(work)) == worths


@pytest.mark.parametrize(
    ("estimate", "trust", "chance"),
    [(0.75, 1, 0.75), (0.75, 2, 0.9), (0.1, 0.5, 0.25), (1.01, 0.5, 1), (0, 2, 0)],
)
def test_trust_raises_the_odds_to_its_power(estimate, trust, chance):
    assert corrected(estimate, trust) == pytest.approx(chance)
