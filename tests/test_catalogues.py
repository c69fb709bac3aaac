"""The catalogues hold exactly the code's messages, each translated with the right blanks."""

import re
import string
from collections import defaultdict
from functools import cache

import pytest
from babel.messages import Message

from bot.catalogues import read_catalogue, template_of
from bot.languages import PACKAGES, language_names

CODES = [code for code in language_names() if code != "en"]
TYPED = r"`[^`]*`|(?<![\w/])/[a-z][a-z-]+"
ROUND = {
    "en": r"\brounds?\b",
    "es": r"\brondas?\b",
    "pt_BR": r"\brodadas?\b",
    "fr": r"\bmanches?\b",
    "de": r"runden?\b|\brunden",
}

template = cache(template_of)
catalogue = cache(read_catalogue)


def entries(messages):
    return {(message.context, message.id): message for message in messages if message.id}


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def blanks(text):
    return {(name, form) for _, name, form, _ in string.Formatter().parse(text) if name is not None}


def commands(text):
    """What is typed stays in English. Of a span of code, only the first word must."""
    return {span.strip("`").split()[0] for span in re.findall(TYPED, text)}


def fault_of(message):
    english, translations = forms(message.id)[-1], forms(message.string)
    if message.fuzzy or not all(translations):
        return "is not translated"
    may_go = {("n", "")} if message.pluralizable else set()
    for place, translation in enumerate(translations):
        needed = blanks(english) - (may_go if place == 0 else set())
        if not needed <= blanks(translation) <= blanks(english) | may_go:
            return "has the wrong blanks"
        if translation.count("**") % 2 or translation.count("`") % 2:
            return "leaves markdown open"
        if not commands(english) <= commands(translation):
            return "has lost a command"
    return None


def test_the_five_languages_are_there():
    assert {"en", "es", "pt_BR", "fr", "de"} <= set(language_names())


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("package", PACKAGES)
def test_a_catalogue_is_up_to_date_and_whole(package, code):
    found = entries(catalogue(package, code))
    assert found.keys() == entries(template(package)).keys(), "Run python -m bot.catalogues"
    assert [(message.id, fault) for message in found.values() if (fault := fault_of(message))] == []


@pytest.mark.parametrize("code", CODES)
def test_a_message_in_two_catalogues_has_one_translation(code):
    """They are merged when loaded. A message that needs two takes a context, through `pgettext`."""
    translations = defaultdict(set)
    for package in PACKAGES:
        for (context, english), message in entries(catalogue(package, code)).items():
            translations[context, forms(english)[0]].add(forms(message.string))
    assert {key: found for key, found in translations.items() if len(found) > 1} == {}


@pytest.mark.parametrize("code", language_names())
def test_only_an_event_has_rounds(code):
    """Or an event's "Round 1 of 2" would stand beside a hand's "Round 1 of 6"."""

    def with_the_word(package):
        messages = entries(template(package) if code == "en" else catalogue(package, code)).values()
        texts = (text for each in messages for text in forms(each.id if code == "en" else each.string))
        return [text for text in texts if re.search(ROUND[code], text, re.IGNORECASE)]

    assert with_the_word("bot")
    assert [text for package in PACKAGES if package != "bot" for text in with_the_word(package)] == []


@pytest.mark.parametrize(
    ("message", "fault"),
    [
        (Message("{player} won.", "{player} gewann."), None),
        (Message("{player} won.", ""), "is not translated"),
        (Message("{player} won.", "{player} verlor.", flags=["fuzzy"]), "is not translated"),
        (Message("{player} won.", "{Spieler} gewann."), "has the wrong blanks"),
        (Message("{player} won.", "Gewonnen."), "has the wrong blanks"),
        (Message(("{n} win", "{n} wins"), ("Ein Sieg", "{n} Siege")), None),
        (Message(("{n} win", "{n} wins"), ("{n} Sieg", "Siege")), "has the wrong blanks"),
        (Message("**Won**", "**Sieg"), "leaves markdown open"),
        (Message("Use /play.", "Nutze /spielen."), "has lost a command"),
    ],
)
def test_the_check_finds_each_fault(message, fault):
    assert fault_of(message) == fault


def test_messages_are_found_in_f_strings_and_rules_pages():
    assert "Your settings" in template("bot")
    assert "Full rules" in template("games.havoc")
    assert "Full rules" not in template("games")
