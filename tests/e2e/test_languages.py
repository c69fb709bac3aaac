"""Who reads what in which language. The `interpreter` also listens to every other end-to-end test."""

import random
import re
import secrets
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.catalogues import template_of
from bot.sessions.lobbies import starting
from bot.sessions.refusals import FixedRefusal
from bot.ui.screen import Screen
from games.core.chance import FastChance
from games.core.language import speaking
from tests.e2e.club import Club, labels, menu, moves, parts, refusal, text
from tests.e2e.places import admin_of
from tests.e2e.pseudo import PRIVATE, PUBLIC, WORD

Kind = discord.AppCommandOptionType
DIFFERS = re.compile(r"^id$|_id$|_at$")


@pytest.fixture
def speaks(interpreter):
    """Gives a person one of Discord's locales, in place of the pseudo-language."""
    interpreter.listening = False
    return lambda person, locale: interpreter.locales.update({person.id: locale})


def registered(club):
    """Each command or subcommand by its whole name."""
    for command in club.env.backend.commands[None].values():
        inside = [each for each in command.get("options") or () if each["type"] == Kind.subcommand.value]
        yield from [(f"{command['name']} {each['name']}", each) for each in inside] or [
            (command["name"], command)
        ]


async def choose_language(club, person, code):
    screen = (await club.slash(person, "settings")).response
    await person.select(screen, [code], custom_id=menu(screen, "setting:0:language"))
    return screen


async def deal_the_same_cards(club, monkeypatch):
    monkeypatch.setattr(secrets, "token_bytes", random.Random(1).randbytes)
    monkeypatch.setattr(starting, "FastChance", lambda: FastChance(1))
    lobby = await club.lobby(club.ann, options="cards=39")
    buttons = {button["custom_id"].split(":")[1]: button["custom_id"] for button in parts(lobby, 2)}
    await club.bob.click(lobby, custom_id=buttons["join"])
    club.hands = {club.ann: (await club.ann.click(lobby, custom_id=buttons["start"])).response}
    club.hands[club.bob] = (await club.slash(club.bob, "hand")).response
    return lobby


@pytest.mark.sqlite
async def test_a_spanish_and_a_german_reader_finish_at_a_french_table_and_store_what_english_would(
    club, speaks, monkeypatch
):
    await deal_the_same_cards(club, monkeypatch)
    await club.finish()
    club = Club(club.env, club.settings)
    await club.slash(admin_of(club), "admin language", language="fr")
    speaks(club.ann, "es-419")
    speaks(club.bob, "de")

    table = await deal_the_same_cards(club, monkeypatch)
    while club.on_turn:
        assert "Ma main" in labels(table)
        assert re.search("Te toca|Juega|Elige", text(club.hands[club.ann]))
        assert re.search("Dein Zug|ist dran", text(club.hands[club.bob]))
        await club.press()
    assert "🥇" in text(table) and "Revanche" in labels(table) and "Détails" in labels(table)

    await club.restart()
    english, translated = await club.stored(1), await club.stored(2)
    assert not translated.live
    assert translated.play == english.play
    assert stored_rows(club, 2) == stored_rows(club, 1)


def stored_rows(club, table_id):
    """All that the database holds of a table, but for ids and times."""
    with closing(sqlite3.connect(club.settings.database)) as database:
        database.row_factory = sqlite3.Row
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        rows = [(name, dict(row)) for name in names for row in database.execute(f'SELECT * FROM "{name}"')]
    return [
        (name, {column: value for column, value in row.items() if not DIFFERS.search(column)})
        for name, row in rows
        if row.get("id" if name == "tables" else "table_id") == table_id and name != "posts"
    ]


async def test_a_chosen_language_wins_over_discords_and_can_be_given_up(club, speaks):
    speaks(club.ann, "fr")
    assert "Deine Einstellungen" in text(await choose_language(club, club.ann, "de"))
    await club.restart()
    assert "Deine Einstellungen" in refusal(await club.slash(club.ann, "settings"))
    assert "Tes préférences" in text(await choose_language(club, club.ann, "auto"))


@pytest.mark.parametrize(
    ("locale", "title"),
    [
        ("es-ES", "Tus ajustes"),
        ("es-419", "Tus ajustes"),
        ("pt-BR", "Suas preferências"),
        ("en-GB", "Your settings"),
        ("ja", "Your settings"),
    ],
)
async def test_a_private_message_follows_its_readers_discord(club, speaks, locale, title):
    speaks(club.ann, locale)
    assert title in refusal(await club.slash(club.ann, "settings"))


async def test_a_public_message_follows_the_admins_choice_or_else_the_server(club, speaks):
    speaks(club.ann, "es-ES")
    club.env.bot.get_guild(club.server.id).preferred_locale = discord.Locale.german
    assert "Mitspielen" in labels(await club.lobby(club.ann))
    await club.slash(admin_of(club), "admin language", language="pt_BR")
    assert "Entrar" in labels(await club.lobby(club.bob))
    await club.slash(admin_of(club), "admin language", language="auto")
    assert "Mitspielen" in labels(await club.lobby(club.cy))


async def test_a_hand_that_refreshes_itself_keeps_its_language(club, speaks):
    await club.start(club.ann, club.bob)
    mover, waiter = club.on_turn, club.waiting
    speaks(mover, "fr")
    await choose_language(club, waiter, "es")
    await club.press()
    assert moves(club.hands[waiter]) and "Detalles" in labels(club.hands[waiter])
    await club.press()
    assert moves(club.hands[mover]) and "Détails" in labels(club.hands[mover])


async def test_every_description_of_a_command_is_translated_and_no_name_is(club):
    (request,) = (each for each in club.env.http_requests if each.path.endswith("/commands"))
    waiting, described = list(request.json), 0
    while waiting:
        each = waiting.pop()
        waiting += each.get("options") or ()
        assert not each.get("name_localizations")
        assert set(each["description_localizations"]) >= {"de", "es-ES", "es-419", "fr", "pt-BR"}, each[
            "name"
        ]
        described += 1
    assert described > len(request.json)


def sample_of(club, option):
    """Something for each option that has to be given."""
    if option.get("choices"):
        return option["choices"][0]["value"]
    by_kind = {Kind.boolean: True, Kind.user: club.bob, Kind.channel: club.channel, Kind.integer: 1}
    return by_kind.get(Kind(option["type"]), "havoc")


@pytest.mark.parametrize("at_a_table", [False, True])
async def test_every_command_answers_in_the_right_language(club, at_a_table):
    """The interpreter makes the assertion about language, when the club closes."""
    for name, command in list(registered(club)):
        asker = admin_of(club) if name.startswith("admin") else club.member(f"Asker{len(name)}")
        club.channel = club.server.create_text_channel(name.replace(" ", "-"))
        if at_a_table and not name.startswith("admin"):
            await club.start(asker, computers=1)
        options = {
            each["name"]: sample_of(club, each)
            for each in command.get("options") or ()
            if each.get("required")
        }
        answer = await club.slash(asker, name, **options)
        assert text(answer.response), name
        await club.env.advance_time(5)


def with_their_subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *with_their_subclasses(child))]


def test_every_fixed_refusal_is_in_the_catalogue_and_goes_through_it():
    messages = template_of("bot")
    for kind in with_their_subclasses(FixedRefusal):
        assert not kind.sentence or kind.sentence in messages, kind
        with speaking(PRIVATE.language):
            assert WORD.findall(str(kind())) == [], kind


async def test_the_interpreter_notes_a_plain_word_and_a_private_message_in_the_servers_language(
    club, interpreter, monkeypatch
):
    screen = Screen(f"Forgotten {PUBLIC.gettext('words')}")
    monkeypatch.setattr("bot.cogs.people.settings_screen", lambda preferences: screen)
    await club.slash(club.ann, "settings")
    untranslated, misplaced = sorted(interpreter.findings(club.env.backend), key=lambda each: "wrong" in each)
    assert untranslated.startswith("'Forgotten' is untranslated")
    assert misplaced.startswith("'Forgotten words' is in the wrong language")
    interpreter.forget()
