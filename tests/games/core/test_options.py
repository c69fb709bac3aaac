import pytest

from games.core.errors import BadOption
from games.core.options import assignments
from games.registry import GAMES


def typed(game, text):
    return GAMES[game].options().changed(assignments([text]))


@pytest.mark.parametrize("game", GAMES)
def test_every_option_can_be_typed_as_the_lobby_shows_it(game):
    for name, option in GAMES[game].options.described().items():
        for offer in option.offers:
            for text in (f"{option.title}={offer.label}".lower(), f"{option.title}: {offer.label}"):
                assert getattr(typed(game, text), name) == offer.value


@pytest.mark.parametrize(
    "text",
    ["length=short protection=none", "cards = 42,protection=none,", "Length: Short · Protection: None"],
)
def test_one_text_holds_several_options(text):
    options = typed("havoc", text)
    assert (options.cards, options.protection) == (42, "none")


@pytest.mark.parametrize(
    "text", ["short", "length=", "=short", "length=short=long", "cards=-42", "cards=42 x"]
)
def test_what_is_not_an_option_is_refused(text):
    with pytest.raises(BadOption):
        typed("havoc", text)
