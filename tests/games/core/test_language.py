from dataclasses import replace
from gettext import NullTranslations

from games.core.language import ENGLISH, _, cached_by_language, speaking


class Shouting(NullTranslations):
    def gettext(self, message):
        return message.upper()


def test_cached_words_are_kept_apart_for_each_language():
    built = []

    @cached_by_language(4)
    def label(word):
        built.append(word)
        return _(word)

    assert label("Back") == "Back"
    with speaking(replace(ENGLISH, catalogue=Shouting())):
        assert label("Back") == "BACK"
    assert label("Back") == "Back"
    assert len(built) == 2
