"""Every word that a game shows goes through gettext."""

import re
from dataclasses import fields, replace
from gettext import NullTranslations

import pytest
from babel import Locale

from bot.designers.check import option_values
from bot.designers.fitting import texts_in
from games.core.language import ENGLISH, _, speaking
from games.core.playthrough import Playthrough
from games.core.scene import path_of
from games.registry import GAMES
from tests.games.playing import pairs_of_moves, random_play, some

every_game = pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
# Babel has the "and" of a list.
IN_OTHER_LETTERS = Locale("el")


class Blotted(NullTranslations):
    """A language in which every letter is a blot."""

    def gettext(self, message):
        return re.sub(r"(\{[^}]*\})|[A-Za-z]", lambda found: found[1] or "▒", message)

    def ngettext(self, singular, plural, number):
        return self.gettext(plural)

    def pgettext(self, context, message):
        return self.gettext(message)


def positions_under_every_option(box):
    for number, (name, values) in enumerate(option_values(box).items()):
        for value in (values[0], values[-1]):
            options = box.options().changed({name: value})
            yield from some(random_play(Playthrough.deal(box, options, 2, bytes([number]) * 32)), 12)


def words_of(scene):
    steps = [step for choice in (*scene.choices, scene.ahead) for step in choice]
    yield from (text for step in steps for text in (step.label, step.detail, step.reason))
    rest = (each.name for each in fields(scene) if each.name not in ("choices", "ahead"))
    yield from texts_in(tuple(getattr(scene, name) for name in rest))


@every_game
def test_no_word_escapes_the_catalogue(box):
    with speaking(replace(ENGLISH, locale=IN_OTHER_LETTERS, catalogue=Blotted())):
        texts = [_(box.blurb), *texts_in(box.example())]
        for position in positions_under_every_option(box):
            texts += [position.outcome.reason] if position.outcome else []
            for seat in (None, *range(position.players)):
                scene = position.scene(seat)
                halfway = {path_of(choice[:-1]) for choice in (*scene.choices[:1], *scene.choices[-2:])}
                for each in (scene, *(position.scene(seat, picked) for picked in halfway if picked)):
                    texts += words_of(each)
            for view, better, other in pairs_of_moves(position) if box.coach else ():
                texts += [box.coach.words(view, better), *texts_in(box.coach.picture(view, better, other))]
                texts += [reason.sentence for reason in box.coach.reasons(view, better, other)]
    assert {
        word for text in texts for word in re.findall(r"[A-Za-z]{3,}", text.replace("<seat", ""))
    } == set()
