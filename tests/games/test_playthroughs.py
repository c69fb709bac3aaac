import json

import pytest

from bot.designers.check import option_values
from games.core.playthrough import Playthrough
from games.registry import BOXES
from tests.games.recording import fingerprint, recorded_text

# These change no move and no result, so every recording must replay under each of their values.
DISPLAY_OPTIONS = {"conquest": ("memory",)}


def settings_of(box, recorded):
    """The options as recorded, then with each value of a display option."""
    yield recorded["options"]
    for name in DISPLAY_OPTIONS.get(box.id, ()):
        for value in option_values(box)[name]:
            yield recorded["options"] | {name: value}


@pytest.mark.parametrize("box", BOXES, ids=lambda box: f"{box.id}-v{box.version}")
def test_recorded_playthroughs_replay_as_they_were_played(box):
    recordings = [json.loads(line) for line in recorded_text(box).splitlines()]
    assert recordings
    for recorded, typed in [(each, typed) for each in recordings for typed in settings_of(box, each)]:
        options = box.options().changed(typed)
        positions = [Playthrough.deal(box, options, recorded["players"], bytes.fromhex(recorded["seed"]))]
        for move in recorded["moves"].split():
            seat, code = move.split(":")
            positions.append(positions[-1].play(int(seat), code))
        outcome = positions[-1].outcome
        assert (list(outcome.places), list(outcome.scores)) == (recorded["places"], recorded["scores"])
        assert fingerprint(positions) == recorded["legal"]


@pytest.mark.parametrize("box", BOXES, ids=lambda box: box.id)
def test_the_recordings_are_small_and_are_replayed_under_every_option_value(box):
    text = recorded_text(box)
    replayed = [typed for line in text.splitlines() for typed in settings_of(box, json.loads(line))]
    held = {pair for typed in replayed for pair in typed.items()}
    assert held == {(name, value) for name, values in option_values(box).items() for value in values}
    assert len(text) < 40_000
