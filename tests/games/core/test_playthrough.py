from dataclasses import replace

from games.core.playthrough import Playthrough
from tests import tally


class Hurried(tally.Tally):
    def forced(self, state, seat):
        return state.named


def tell(view, seat, move):
    return f"Seat {seat} had to {move} on {view.totals[seat]}."


def after_a_forced_move(tell_forced):
    box = replace(tally.BOX, rules=Hurried(), tell_forced=tell_forced)
    return Playthrough.deal(box, box.options(), 2, bytes(32)).play(0, "7")


def test_a_forced_move_is_played_at_once_and_not_stored():
    played = after_a_forced_move(tell)
    assert (played.to_move, played.moves, played.forced) == ((1,), ((0, "7"),), (0,))


def test_a_forced_move_is_in_everyones_details_and_in_its_own_seats_news():
    played = after_a_forced_move(tell)
    assert played.scene(None).events == played.scene(0).latest == ("Seat 0 had to pass on 7.",)
    assert played.scene(1).latest == ()


def test_a_forced_move_that_would_tell_nothing_is_left_out():
    assert after_a_forced_move(lambda view, seat, move: "").scene(None).events == ()


def test_a_shortcut_stops_at_the_end_of_its_turn():
    box = replace(tally.BOX, shortcut=lambda code, view, moves: moves[-1])
    assert Playthrough.deal(box, box.options(), 2, bytes(32)).expand(0, "all-in") == ["9", "pass"]
