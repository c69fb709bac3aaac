from bot.ui.ids import Action

IN_OLD_MESSAGES = """
open join leave computer level start options option preset clock askstake stake remove rematch hand table move
back page hint return askleave resign cancel rules rulespage board boardmenu shareboard stats history replay
replaystep download forget season close tables find joinfound alerts next
"""


def test_no_action_that_an_old_button_may_hold_has_been_dropped():
    assert set(IN_OLD_MESSAGES.split()) <= set(Action)
