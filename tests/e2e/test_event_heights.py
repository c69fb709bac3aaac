"""A weekly night for seven in a chatty channel, on a phone."""

import pytest

from bot.languages import language_names
from bot.playground.world import PEOPLE
from tests.phone import PHONE, phone
from tests.screenshots import CUT_OFF

pytestmark = pytest.mark.browser

TALLEST_BUT_TABLES = """() => Math.max(...[...messages.querySelectorAll("article")]
  .filter((each) => !each.querySelector("img")).map((each) => each.offsetHeight))"""


def weekly_night(seat):
    """Names each moment at which someone would look."""
    ann, bob, *others = PEOPLE[:7]
    seat.send(
        "/event create", game="conquest", starts="in 2 hours", rounds="2", repeat="True", role="Regulars"
    )
    yield "created"
    seat.push("eventweekly")
    for name in (*others, bob):
        seat.be(name)
        seat.push("eventweekly", "public")
        seat.say("See you there")
    yield "signed up"
    seat.be(ann)
    seat.push("eventstart", "public")
    yield "started early"
    seat.send("/event edit", name="Friday cards with all the regulars")
    yield "edited"
    seat.send("/event remove", member=bob)
    yield "removing"
    seat.send("/event cancel")
    yield "cancelling"
    for span in ("1 hour", "15 minutes", "15 minutes", "15 minutes", "5 minutes", "5 minutes"):
        seat.skip(span)
    seat.be(bob)
    seat.send("/hand")
    yield "check-in"
    for name in (ann, *others[:-1]):
        seat.be(name)
        seat.push("eventjoin", "public")
        seat.say("Here!")
    seat.skip("5 minutes")
    seat.be(bob)
    yield "first round"
    for command in ("/hand", "/tables", "/event list"):
        seat.send(command)
        yield command
    seat.push("eventjoin")
    yield "late"
    seat.be(ann)
    seat.push("eventstandings", "public")
    yield "standings"
    seat.skip("1 hour")
    seat.skip("1 hour")
    yield "over"
    seat.push("eventstandings", "public")
    yield "final standings"


@pytest.mark.parametrize("code", language_names())
def test_every_message_of_a_weekly_night_fits(tmp_path, code):
    with phone(tmp_path, height=640, deals=1, CARDHALL_PRESSES_PER_SECOND="100") as seat:
        seat.send("/admin language", language=code)
        for name in PEOPLE[6::-1]:
            seat.be(name)
            seat.page.select_option("#locale", label=language_names()[code])
        for moment in weekly_night(seat):
            assert seat.page.evaluate(TALLEST_BUT_TABLES) <= PHONE["height"], moment
            assert seat.page.evaluate(CUT_OFF) == [], moment
        assert seat.errors == []
