import pytest

from bot.ui.delivery.requests.commands import pressable
from bot.ui.names import literal

IDS = {"play": 1, "event create": 2, "forget-me": 3, "table": 4, "tables": 5}


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Open one with /play.", "Open one with </play:1>."),
        ("Use /tables to find one", "Use </tables:5> to find one"),
        ("`/event create` and `/forget-me`", "</event create:2> and </forget-me:3>"),
        ("/event create starts one", "</event create:2> starts one"),
    ],
)
def test_a_command_that_is_named_can_be_pressed(text, shown):
    assert pressable(text, IDS) == shown


@pytest.mark.parametrize(
    "text",
    [
        "`/play options:name=value`",
        "/player",
        "/event",
        "https://discord.com/play",
        "3/play",
        literal("/play now"),
    ],
)
def test_code_links_and_peoples_own_words_are_left_alone(text):
    assert pressable(text, IDS) == text
