"""Whole games in the playground, by newcomers, on a phone."""

import random

import pytest

from bot.playground.world import PEOPLE
from tests.phone import PHONE, phone

pytestmark = pytest.mark.browser

TALLEST_HAND = 760
LOOK = """() => {
  const hand = [...document.querySelectorAll("article.private")].at(-1);
  const table = document.querySelector("article.public");
  return {
    hand: hand.offsetHeight,
    table: table.offsetHeight,
    moves: [...hand.querySelectorAll("button[value^='ch:move:']")].map((button) => button.value),
    has_picture: hand.querySelector("img")?.naturalWidth === 720,
    has_tip: hand.textContent.includes("🎓"),
    over: table.textContent.includes("Rematch"),
  };
}"""


def press(seat, selector):
    seat.page.evaluate("selector => [...document.querySelectorAll(selector)].at(-1).click()", selector)
    seat.settle()


@pytest.mark.parametrize(
    ("game", "options", "players"),
    [
        ("havoc", "", 2),
        ("havoc", "", 6),
        ("jh-duel", "series=2", 2),
        ("jh-duel", "deck=lethal series=2", 2),
        ("jh-duel", "deck=ward series=2", 2),
        ("conquest", "", 2),
        ("cards-and-dices", "length=short", 2),
        ("sword-shield", "turns=20", 2),
    ],
)
def test_a_turn_fits_one_phone_screen(tmp_path, game, options, players):
    people, chance = PEOPLE[:players], random.Random(1)
    hands, tables, tips = [], [], 0
    with phone(tmp_path, deals=1, CARDHALL_PRESSES_PER_SECOND="100") as seat:
        seat.send("/play", game=game, options=options)
        for name in people[1:]:
            seat.be(name)
            seat.press("Join")
        seat.be(people[0])
        seat.press("Start")
        for name in people[1:]:
            seat.be(name)
            seat.press("My hand")
        place = players - 1
        while not (seen := seat.page.evaluate(LOOK))["over"]:
            if not seen["moves"]:
                place = (place + 1) % players
                press(seat, f"nav button:nth-child({place + 1})")
                continue
            assert seen["has_picture"]
            hands.append(seen["hand"])
            tables.append(seen["table"])
            tips += seen["has_tip"]
            move = chance.choice([seen["moves"][0], chance.choice(seen["moves"])])
            press(seat, f"button[value='{move}']")
        assert seat.errors == []
    fitting = sum(height <= PHONE["height"] for height in hands)
    print(f"{game} {options}: {fitting} of {len(hands)} hands fit; tallest {max(hands)}, table {max(tables)}")
    assert tips >= 5
    assert fitting >= 0.95 * len(hands)
    assert max(hands) <= TALLEST_HAND
    assert max(*tables, seen["table"]) <= PHONE["height"]
