import pytest

from bot.ui.delivery.tables.occasions import Occasion, Reason

AS_RELEASES_STORED_THEM = {
    0: Occasion(Reason.TURN, 0),
    17: Occasion(Reason.TURN, 17),
    1_000_017: Occasion(Reason.WARNING, 17),
    -1: Occasion(Reason.OPENING),
    -2: Occasion(Reason.INVITATION),
    -3: Occasion(Reason.REFUSAL),
    -4: Occasion(Reason.READY_CHECK, 0),
    -6: Occasion(Reason.READY_CHECK, 2),
    -1_000_000: Occasion(Reason.RESULT),
    -1_000_001: Occasion(Reason.COMPANY, 0),
    -1_000_049: Occasion(Reason.COMPANY, 48),
}


@pytest.mark.parametrize(("number", "occasion"), AS_RELEASES_STORED_THEM.items())
def test_an_occasion_keeps_its_stored_number(number, occasion):
    assert (occasion.stored, Occasion.from_stored(number)) == (number, occasion)
