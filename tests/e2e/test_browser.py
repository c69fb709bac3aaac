import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.registry import GAMES
from tests.phone import phone

pytestmark = pytest.mark.browser


def test_two_people_take_turns_and_neither_sees_the_others_hand(tmp_path):
    with phone(tmp_path) as ann:
        ann.send("/play", game="havoc")
        ann.be("Bob")
        ann.press("Join")
        ann.be("Ann")
        ann.press("Start")
        ann.be("Bob")
        expect(ann.page.locator("article.private")).to_have_count(0)
        ann.press("My hand")
        for name in ("Bob", "Ann", "Bob"):
            ann.be(name)
            if ann.moves.count():
                ann.click(ann.moves.first)
        # 25 draws each and then a last turn make 52 cards, of which two or three have been played.
        expect(ann.table).to_contain_text(re.compile("(50|49) cards to go"))
        assert ann.errors == []


def test_one_person_plays_a_pausing_computer_to_the_result_on_a_phone(tmp_path):
    with phone(tmp_path, CARDHALL_COMPUTER_PAUSE="0.2") as ann:
        ann.send("/play", game="havoc", options="cards=39")
        ann.press("Add computer")
        ann.press("Start")
        while ann.wait_for_turn():
            assert ann.hand.locator("img").evaluate("picture => picture.naturalWidth") == 720
            ann.click(ann.moves.first)
        expect(ann.table).to_contain_text("🥇")
        assert ann.page.evaluate("scroller.scrollWidth") <= 360
        assert ann.errors == []


def test_one_person_tries_an_event_with_computers_and_each_screen_fits_a_phone(tmp_path):
    with phone(tmp_path) as ann:
        ann.send("/event create", rounds="1")
        event = ann.page.locator("article.public").nth(1)
        for _ in range(11):
            ann.press("Add computer")
        for label in ("Join", "Start now"):
            ann.click(event.get_by_role("button", name=label))
            assert event.bounding_box()["height"] <= 640
        standings = ann.hand.get_by_role("button", name="Standings")
        while ann.moves.or_(standings).first.wait_for() or ann.moves.count():
            ann.click(ann.moves.first)
        expect(event).to_contain_text("🏆")
        ann.click(standings)
        expect(ann.hand).to_contain_text("Ann")
        assert max(each.bounding_box()["height"] for each in (event, ann.hand)) <= 640
        assert ann.errors == []


def test_each_person_has_a_language_of_their_own(tmp_path):
    with phone(tmp_path) as ann:
        ann.page.select_option("#locale", label="Deutsch")
        ann.send("/settings")
        expect(ann.hand).to_contain_text("Deine Einstellungen")
        ann.be("Bob")
        ann.send("/settings")
        expect(ann.hand).to_contain_text("Your settings")
        ann.be("Ann")
        expect(ann.page.locator("#locale")).to_have_value("de")
        assert ann.errors == []


def test_suggestions_follow_the_typing_and_one_is_picked_by_a_press_or_by_keys(tmp_path):
    with phone(tmp_path, height=640) as ann:
        game, offered = ann.page.locator("#fields [name=game]"), ann.page.locator("#suggestions li")
        ann.page.locator("#command").select_option(label="/play")
        game.click()
        expect(offered).to_have_count(len(GAMES))
        game.press_sequentially("conq")
        expect(offered).to_have_text([re.compile("Conquest")])
        offered.click()
        expect(game).to_have_value(re.compile("Conquest"))
        ann.press("Send")
        expect(ann.table).to_contain_text("Conquest")

        ann.be("Lou")
        ann.page.locator("#command").select_option(label="/rules")
        game.fill("duel")
        expect(offered).to_have_text([re.compile("JH Duel")])
        for key in ("ArrowDown", "Enter", "Enter"):
            game.press(key)
        expect(ann.hand).to_contain_text("JH Duel")
        assert ann.errors == []


def test_after_a_skip_the_deadline_is_nearer_and_an_old_hand_is_no_longer_updated(tmp_path):
    with phone(tmp_path) as ann:
        ann.send("/play", game="havoc", clock="relaxed")
        ann.be("Bob")
        ann.press("Join")
        ann.be("Ann")
        ann.press("Start")
        # A first turn lasts twice the usual 24 hours.
        ann.skip("1 day")
        ann.skip("6 hours")
        expect(ann.table.locator("time")).to_have_text("in 18 hours")
        ann.skip("1 day")
        expect(ann.table).to_contain_text("51 cards to go")
        expect(ann.hand).not_to_contain_text("51 cards to go")
        assert ann.errors == []


def test_a_weekly_night_comes_back_week_after_week(tmp_path):
    with phone(tmp_path, height=640) as ann:
        ann.send("/event create", starts="in 20 minutes", rounds="1", repeat="True")
        start, starts = ann.page.locator("article.public time.F[title]").last, []
        for _ in range(3):
            starts.append(datetime.fromisoformat(start.get_attribute("datetime")))
            ann.click(start)
            ann.skip("1 hour")
        assert [each - starts[0] for each in starts] == [timedelta(weeks=weeks) for weeks in range(3)]
        assert ann.page.evaluate("document.documentElement.scrollWidth") == 360
        assert ann.errors == []
