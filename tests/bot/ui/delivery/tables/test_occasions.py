import pytest

from bot.ui.delivery.tables.occasions import Occasion, PingReason

AS_RELEASES_STORED_THEM = {
    0: Occasion(PingReason.TURN, 0),
    17: Occasion(PingReason.TURN, 17),
    1_000_017: Occasion(PingReason.WARNING, 17),
    -1: Occasion(PingReason.OPENING),
    -2: Occasion(PingReason.INVITATION),
    -3: Occasion(PingReason.REFUSAL),
    -4: Occasion(PingReason.READY_CHECK, 0),
    -6: Occasion(PingReason.READY_CHECK, 2),
    -1_000_000: Occasion(PingReason.RESULT),
    -1_000_001: Occasion(PingReason.COMPANY, 0),
    -1_000_049: Occasion(PingReason.COMPANY, 48),
}


@pytest.mark.parametrize(("number", "occasion"), AS_RELEASES_STORED_THEM.items())
def test_an_occasion_keeps_its_stored_number(number, occasion):
    assert (occasion.stored, Occasion.from_stored(number)) == (number, occasion)
