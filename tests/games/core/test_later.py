from dataclasses import dataclass, replace

import pytest

from bot.languages import find_language
from games.core.language import _, speaking
from games.core.later import Later


@dataclass(frozen=True)
class Label:
    text: Later[str] = Later()


def test_a_function_runs_once_and_only_when_its_value_is_read():
    runs = []
    label = Label(lambda: runs.append(1) or "Join")
    assert runs == []
    assert (label.text, label.text, runs) == ("Join", "Join", [1])


def test_it_is_the_same_as_its_value_and_has_no_default():
    assert Label(lambda: "Join") == Label("Join") == replace(Label(lambda: "Join"))
    with pytest.raises(TypeError):
        Label()


def test_it_keeps_the_language_in_which_it_was_given():
    with speaking(find_language("de")):
        label = Label(lambda: _("Join"))
    assert label.text == "Mitspielen"
