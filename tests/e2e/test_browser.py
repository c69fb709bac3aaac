import pytest
from playwright.sync_api import expect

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
        # 25 draws each, and then a last turn.
        expect(ann.table).to_contain_text("Round 2 of 26")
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
        for label in (*["Add computer"] * 11, "Join", "Start now"):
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
