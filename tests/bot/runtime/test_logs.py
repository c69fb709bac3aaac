import logging
import sys

from bot.runtime.logs import DiscreetFormatter
from games.havoc.rules.troops import Troop


def logged(error):
    try:
        raise error
    except Exception:
        record = logging.LogRecord("bot", logging.ERROR, "", 0, "Failed", (), sys.exc_info())
    return DiscreetFormatter("bot.secret").format(record)


def test_an_error_that_quotes_a_hand_is_logged_by_kind_and_place_alone():
    line = logged(KeyError((Troop(0, 7),)))
    assert line.endswith("KeyError")
    assert "test_logs.py" in line
    assert "rank=7" not in line


def test_tokens_are_struck_out():
    line = logged(OSError("bot.secret at /api/v10/webhooks/12/abc-DEF/messages/@original"))
    assert line.endswith("OSError: <token> at /api/v10/webhooks/12/<token>/messages/@original")
