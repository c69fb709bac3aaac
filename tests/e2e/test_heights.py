"""Whole games in the playground, by newcomers, on a phone."""

import random

import pytest

from bot.languages import find_language, language_names
from bot.playground.world import PEOPLE
from bot.ui.screen import Button, Item, Menu, Screen
from bot.ui.screens.lessons.rules import games_screen
from games.computer.levels import Level
from games.core.language import speaking
from games.core.options import assignments
from games.registry import GAMES
from tests.phone import PHONE, phone
from tests.screenshots import (
    CUT_OFF,
    easel,
    hands_against_a_computer,
    lesson_screens,
    review_screens,
    reviewed_game,
    screens_around_a_table,
    screens_of_a_game,
    steady_share,
)

pytestmark = pytest.mark.browser

TALLEST_HAND = 760
ALLOWED_FOR_A_TRANSLATION = 40
LOOK = """() => {
  const hand = [...document.querySelectorAll("article.private")].at(-1);
  const table = [...document.querySelectorAll("article.public:has(.container)")].at(-1);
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


each_kind_of_table = pytest.mark.parametrize(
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


@each_kind_of_table
def test_a_turn_fits_one_phone_screen(tmp_path, game, options, players):
    people, chance = PEOPLE[:players], random.Random(1)
    hands, tables, tips = [], [], 0
    with phone(tmp_path, deals=1, CARDHALL_PRESSES_PER_SECOND="100") as seat:
        seat.start(people, game=game, options=options)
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


@each_kind_of_table
@pytest.mark.parametrize("code", language_names())
def test_every_hand_fits_in_every_language(code, game, options, players):
    box = GAMES[game]
    chosen = box.options().changed(assignments([options]))
    heights, cut_off = {"hand": [], "waiting": [], "finished": [], "hint": []}, set()
    with speaking(find_language(code)), easel(scale=1) as stand:
        for kind, screen in screens_of_a_game(box, chosen, players, 0, Level.NORMAL):
            if kind in heights:
                heights[kind].append(stand.show(screen))
                cut_off.update(stand.labels_cut_off())
    allowed = 0 if code == "en" else ALLOWED_FOR_A_TRANSLATION
    print(code, game, options, {kind: max(found) for kind, found in heights.items()})
    for kind, found in heights.items():
        assert sum(height <= PHONE["height"] + allowed for height in found) >= 0.95 * len(found), kind
        assert max(found) <= TALLEST_HAND + allowed, kind
    assert cut_off == set()


@each_kind_of_table
def test_a_hand_keeps_its_height_through_a_game_against_computers(game, options, players):
    box = GAMES[game]
    hands = hands_against_a_computer(box, box.options().changed(assignments([options])), 0, players)
    with easel(scale=1) as stand:
        share = steady_share(list(map(stand.show, hands)))
    print(f"{game} {options} {players}: {share:.0%} of changes are under 100 px")
    assert share >= 0.9


@pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
def test_every_screen_of_a_lesson_and_a_review_fits_in_every_language(box):
    reviewed = reviewed_game(box, 0)
    with easel(scale=1) as stand:
        for code in language_names():
            with speaking(find_language(code)):
                for screen in (*lesson_screens(box), *review_screens(*reviewed), games_screen()):
                    assert stand.show(screen) <= PHONE["height"], (code, screen.text)
                    assert stand.labels_cut_off() == []


@pytest.mark.parametrize("code", language_names())
def test_crowded_lobbies_and_tables_with_latecomers_fit(code):
    with speaking(find_language(code)), easel(scale=1) as stand:
        for box in GAMES.values():
            for kind, screen, private in screens_around_a_table(box):
                assert stand.show(screen, private) <= PHONE["height"], (box.id, kind)
                assert stand.labels_cut_off() == []


@pytest.mark.parametrize("code", language_names())
def test_a_busy_home_and_its_commands_fit(tmp_path, code):
    with phone(tmp_path, height=640, CARDHALL_PRESSES_PER_SECOND="100") as seat:
        for name, game in zip(PEOPLE[3::-1], GAMES, strict=False):
            seat.be(name)
            seat.send("/play", game=game)
        seat.page.select_option("#locale", label=language_names()[code])
        for game in ("sword-shield", "cards-and-dices"):
            seat.send("/play", game=game, computer="easy")
        seat.send("/event create", name="Friday cards", starts="20:00")
        seat.send("/help")
        home = seat.page.locator("article.private").last
        assert "Friday cards" in home.text_content()
        assert home.bounding_box()["height"] <= PHONE["height"]
        press(seat, "button[value^='ch:help']")
        assert "/forget-me" in home.text_content()
        assert home.bounding_box()["height"] <= PHONE["height"]


@pytest.mark.parametrize("code", language_names())
def test_no_label_is_cut_off_away_from_the_table(tmp_path, code):
    cut_off = set()
    with phone(tmp_path, height=640, CARDHALL_PRESSES_PER_SECOND="100") as ann:
        ann.page.select_option("#locale", label=language_names()[code])
        ann.send("/admin language", language=code)
        for game in GAMES:
            ann.send("/play", game=game)
            press(ann, "button[value^='ch:options']")
            ann.send("/rules", game=game)
            cut_off.update(ann.page.evaluate(CUT_OFF))
        for command in (
            "/settings",
            "/tables",
            "/leaderboard",
            "/stats",
            "/event create",
            "/leave",
            "/daily",
        ):
            ann.send(command)
        cut_off.update(ann.page.evaluate(CUT_OFF))
        assert ann.errors == []
    assert cut_off == set()


def test_the_ruler_finds_a_long_button_and_a_long_item():
    long = "Donaudampfschifffahrtsgesellschaft " * 2
    items = (Item("Kurz", "1"), Item(f"{long}2", "2"))
    with easel(scale=1) as stand:
        stand.show(Screen([Button("Kurz", "a"), Button(f"{long}1", "b")], Menu("c", items)))
        assert stand.labels_cut_off() == [f"{long}1", f"{long}2"]
