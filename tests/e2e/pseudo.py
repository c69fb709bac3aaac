"""Every end-to-end test runs in two pseudo-languages: one for its people, and one for its servers.

Each writes English in letters of its own, padded to the length of its longest real translation. The
`Interpreter` stands between the bot and simcord. It notes any word in plain letters, or in the wrong ones for
where it is going, and anything too long. Then it hands simcord ordinary English.
"""

import json
import re
from dataclasses import replace
from functools import cache
from gettext import NullTranslations
from string import ascii_lowercase, ascii_uppercase

from simcord import interactions
from simcord.components import walk_components
from simcord.http import router

from bot.art import lettering
from bot.languages import find_language, language_names
from bot.sessions.events import start_suggestions
from bot.ui.delivery.requests import audience
from bot.ui.names import COMPUTER_NAMES
from bot.ui.screens import daily
from games.core import words
from games.core.language import ENGLISH, spoken
from games.registry import GAMES
from tests.process.discord_rules import BadRequest, check_request

EPHEMERAL, BUTTON = 64, 2
# Discord's code for Danish stands for the people's pseudo-language. The servers have simcord's own.
PEOPLE_SPEAK, SERVERS_SPEAK = "da", "en-US"
WORD = re.compile(r"[A-Za-z]{2,}")
# Code, mentions and timestamps, links, and the names of time zones.
NOT_PROSE = re.compile(r"`[^`]*`|<[^>]*>|https://\S+|[A-Z][a-z]+/[\w\\/]+")
PADDING = "\N{LIGHT SHADE}"
# Discord's advice for a button without an emoji. A longer label is cut off on a phone.
LONGEST_LABEL = 38


@cache
def longest_translation(function, *arguments):
    return max(len(getattr(find_language(code).catalogue, function)(*arguments)) for code in language_names())


class Pseudo(NullTranslations):
    def __init__(self, capital_a, small_a):
        super().__init__()
        letters = "".join(chr(ord(first) + place) for first in (capital_a, small_a) for place in range(26))
        self.letter = re.compile(f"[{letters}]")
        self.from_english = str.maketrans(ascii_uppercase + ascii_lowercase, letters)
        self.to_english = str.maketrans(letters, ascii_uppercase + ascii_lowercase)
        self.language = replace(ENGLISH, catalogue=self)

    def gettext(self, message):
        return self.spell(message).ljust(longest_translation("gettext", message), PADDING)

    def ngettext(self, singular, plural, number):
        length = longest_translation("ngettext", singular, plural, min(number, 2))
        return self.spell(singular if number == 1 else plural).ljust(length, PADDING)

    def pgettext(self, context, message):
        return self.spell(message).ljust(longest_translation("pgettext", context, message), PADDING)

    def spell(self, message):
        parts = re.split(r"(\{[^}]*\})", message)
        return "".join(part if part[:1] == "{" else part.translate(self.from_english) for part in parts)


PRIVATE = Pseudo("\N{CIRCLED LATIN CAPITAL LETTER A}", "\N{CIRCLED LATIN SMALL LETTER A}")
PUBLIC = Pseudo("\N{FULLWIDTH LATIN CAPITAL LETTER A}", "\N{FULLWIDTH LATIN SMALL LETTER A}")
TO_ENGLISH = PRIVATE.to_english | PUBLIC.to_english | {ord(PADDING): None}


def names_in_every_language():
    """Names, and what is typed in English whatever the language: ids of games, and options."""
    yield from ("Cardhall", "UTC", *language_names().values(), *COMPUTER_NAMES)
    for box in GAMES.values():
        yield from (box.name, box.id)
        for name, option in box.options.described().items():
            yield from (name, *(str(offer.value) for offer in option.offers), "on off")


def texts_of(body):
    """All that a request would show."""
    message = body.get("data", body)
    yield from (message.get(field) or "" for field in ("content", "title", "name", "description"))
    yield from (choice["name"] for choice in message.get("choices", ()))
    for part in walk_components(message.get("components") or []):
        for each in (part, *part.get("options", ()), *part.get("items", ())):
            yield from (each.get(field) or "" for field in ("content", "label", "description", "placeholder"))


def is_private(path, body, answer):
    if not path.startswith(("/interactions/", "/webhooks/")):
        return False
    message = (answer or {}).get("resource", answer or {})
    is_form_or_suggestions = body.get("type") in (8, 9)
    return is_form_or_suggestions or bool(message.get("message", message).get("flags", 0) & EPHEMERAL)


class Interpreter:
    """`locales` gives people a real language, by their ids. A test that uses one sets `listening` off."""

    def __init__(self, monkeypatch):
        self.locales = {}
        self.listening = True
        self.faults = set()
        self._plain_words = {}
        self._typed = {*names_in_every_language()}
        self._dispatch, self._payload, self._write = (
            router.dispatch,
            interactions.base_payload,
            lettering.write,
        )
        monkeypatch.setattr(router, "dispatch", self._pass_on)
        monkeypatch.setattr(interactions, "base_payload", self._ask)
        monkeypatch.setattr(lettering, "write", self._draw)
        monkeypatch.setattr(audience, "find_language", self._find)
        for module, name in (
            (words, "format_list"),
            (daily, "format_date"),
            (daily, "format_skeleton"),
            (start_suggestions, "format_skeleton"),
            (start_suggestions, "format_time"),
        ):
            monkeypatch.setattr(module, name, _through_the_catalogue(getattr(module, name)))

    def findings(self, backend):
        names = [user.name for user in backend.users.values()]
        known = set(WORD.findall(" ".join((*self._typed, *names))))
        # A long name is cut short.
        unknown = {word for word in self._plain_words if not any(each.startswith(word) for each in known)}
        return self.faults | {f"{word!r} is untranslated in {self._plain_words[word]!r}" for word in unknown}

    def forget(self):
        self.faults.clear()
        self._plain_words.clear()

    def _find(self, tag):
        pseudo = {PEOPLE_SPEAK: PRIVATE, SERVERS_SPEAK: PUBLIC}.get(tag) if self.listening else None
        return pseudo.language if pseudo else find_language(tag)

    def _ask(self, backend, **details):
        record, payload = self._payload(backend, **details)
        self._typed.update(_values_in(details["data"]), [payload.get("member", {}).get("nick") or ""])
        return record, payload | {"locale": self.locales.get(details["user_id"], PEOPLE_SPEAK)}

    def _pass_on(self, backend, method, path, **details):
        body = details.get("json")
        if not (self.listening and isinstance(body, dict)):
            return self._dispatch(backend, method, path, **details)
        english = json.loads(json.dumps(body, ensure_ascii=False).translate(TO_ENGLISH))
        # `/admin check` knows the notice of its thread by the name that it gave.
        if english.get("name", "").startswith("Cardhall check"):
            english["name"] = body["name"]
        answer = self._dispatch(backend, method, path, **details | {"json": english})
        self._note_what_is_too_long(method, path, body)
        wrong = PUBLIC if is_private(path, body, answer) else PRIVATE
        for text in texts_of(body):
            self._note_plain_words(text)
            if wrong.letter.search(text):
                self.faults.add(f"{text.translate(TO_ENGLISH)!r} is in the wrong language for {path}")
        return answer

    def _note_what_is_too_long(self, method, path, body):
        try:
            check_request(method, path, body)
        except BadRequest as fault:
            self.faults.add(f"In some language, {fault}")
        for part in walk_components(body.get("data", body).get("components") or []):
            if part["type"] == BUTTON and len(label := part.get("label", "")) > LONGEST_LABEL:
                self.faults.add(f"In some language, {label.translate(TO_ENGLISH)!r} is too long for a button")

    def _draw(self, onto, text, *where):
        if self.listening:
            self._note_plain_words(text)
        self._write(onto, text, *where)

    def _note_plain_words(self, text):
        for word in WORD.findall(NOT_PROSE.sub(" ", text)):
            self._plain_words.setdefault(word, text)


def _values_in(data):
    """What a person typed or chose, and the names of those whom they named."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict | list):
            yield from _values_in(value)
        elif key in ("value", "nick") and isinstance(value, str):
            yield value


def _through_the_catalogue(babels):
    """Babel has the words of lists and dates."""
    return lambda *arguments, **named: spoken().catalogue.gettext(babels(*arguments, **named))
