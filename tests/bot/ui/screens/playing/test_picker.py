from bot.ui.screens.playing.picker import picker
from games.core.scene import Step

CHOICES = [(Step(card, f"Card {card}"), Step(str(cell), f"C{cell}")) for card in "ab" for cell in range(30)]


def ids(buttons):
    return [button.id for button in buttons]


def test_moves_that_begin_alike_share_a_button():
    first = picker(7, 3, CHOICES, (), 0)
    assert [ids(row) for row in first.rows] == [["ch:move:7:3:a", "ch:move:7:3:b"]]
    assert first.navigation == []


def test_a_later_step_has_back_and_pages_that_go_round():
    first, second = (picker(7, 3, CHOICES, ("b",), page) for page in (0, 1))
    assert [len(row) for row in first.rows + second.rows] == [5, 5, 5, 5, 1, 5, 4]
    assert first.rows[0][0].id == "ch:move:7:3:b.0"
    assert ids(first.navigation) == ["ch:back:7:3:", "ch:page:7:3:b:1"]
    assert ids(second.navigation) == ["ch:back:7:3:", "ch:page:7:3:b:0"]


def test_long_labels_get_a_row_each():
    choices = [(Step(str(number), "Crimson 12: lose 2 cards, −11"),) for number in range(3)]
    assert [len(row) for row in picker(1, 0, choices, (), 0).rows] == [1, 1, 1]
