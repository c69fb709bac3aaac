import os
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot import languages
from bot.languages import find_language
from bot.sessions.events.when import BadStart, read_start
from games.core.language import _, ngettext, speaking
from games.core.words import decimal, listed, percent

BERLIN = ZoneInfo("Europe/Berlin")
WEDNESDAY_AT_THREE = datetime(2027, 3, 10, 15, tzinfo=BERLIN).timestamp()


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("es-419", "es"),
        ("es-ES", "es"),
        ("pt-BR", "pt_BR"),
        ("pt", "pt_BR"),
        ("de_AT", "de"),
        ("en-US", "en"),
        ("sv-SE", "en"),
        ("../de", "en"),
        ("", "en"),
    ],
)
def test_a_regional_form_falls_back_to_its_kin_and_anything_else_to_english(tag, code):
    assert find_language(tag).code == code


def test_a_missing_entry_is_english():
    with speaking(find_language("de")):
        assert _("{player} juggles.", player="Ann") == "Ann juggles."
        assert ngettext("{n} egg", "{n} eggs", 2) == "2 eggs"


@pytest.mark.parametrize(
    ("code", "both", "either", "number", "share"),
    [
        ("en", "A, B and C", "A or B", "1.5", "25%"),
        ("de", "A, B und C", "A oder B", "1,5", "25\N{NO-BREAK SPACE}%"),
        ("pt_BR", "A, B e C", "A ou B", "1,5", "25%"),
    ],
)
def test_lists_and_numbers_take_the_languages_shape(code, both, either, number, share):
    with speaking(find_language(code)):
        assert (listed("ABC"), listed("AB", "or"), decimal(1.5), percent(0.25)) == (
            both,
            either,
            number,
            share,
        )


@pytest.mark.parametrize(("code", "form_of_zero"), [("de", 1), ("es", 1), ("fr", 0), ("pt_BR", 0)])
def test_zero_is_singular_only_in_french_and_portuguese(code, form_of_zero):
    assert [find_language(code).catalogue.plural(n) for n in (0, 1, 2)] == [form_of_zero, 0, 1]


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [
        ("de", "Freitag 20 Uhr", "03-12 20:00"),
        ("de", "morgen um 8 Uhr abends", "03-11 20:00"),
        ("de", "in einer halben Stunde", "03-10 15:30"),
        ("de", "12. März 19:30", "03-12 19:30"),
        ("de", "friday 8pm", "03-12 20:00"),
        ("es", "viernes 21:00", "03-12 21:00"),
        ("es", "mañana a las 9 de la mañana", "03-11 09:00"),
        ("es", "sabado 8 de la noche", "03-13 20:00"),
        ("es", "en 30 minutos", "03-10 15:30"),
        ("fr", "20h", "03-10 20:00"),
        ("fr", "vendredi 20h30", "03-12 20:30"),
        ("fr", "dans 2 heures", "03-10 17:00"),
        ("fr", "12 mars à 20h", "03-12 20:00"),
        ("pt_BR", "sexta 20h", "03-12 20:00"),
        ("pt_BR", "amanhã às 8 da noite", "03-11 20:00"),
        ("pt_BR", "em 30 minutos", "03-10 15:30"),
        ("de", "Freitag Abend 8 Uhr", "03-12 20:00"),
        ("de", "Samstagnachmittag um drei", "03-13 15:00"),
        ("de", "Sonntag 11:00 Uhr", "03-14 11:00"),
        ("de", "Freitag morgen um 9", "03-12 09:00"),
        ("de", "übermorgen Abend halb acht", "03-12 19:30"),
        ("de", "jeden Montag 19 Uhr 30", "03-15 19:30"),
        ("de", "donnerstags 19.30", "03-11 19:30"),
        ("de", "3.4. 20:00", "04-03 20:00"),
        ("de", "20:00 am 02.04.27", "04-02 20:00"),
        ("de", "morgen 12 Uhr nachts", "03-12 00:00"),
        ("de", "morgen 12 Uhr mittags", "03-11 12:00"),
        ("de", "nächste Woche Dienstag 18 Uhr", "03-16 18:00"),
        ("de", "2 Stunden", "03-10 17:00"),
        ("de", "in einer Stunde", "03-10 16:00"),
        ("es", "pasado mañana a las siete y cuarto de la tarde", "03-12 19:15"),
        ("es", "mañana por la mañana a las 10", "03-11 10:00"),
        ("es", "los sábados a las 22hs", "03-13 22:00"),
        ("es", "mar 20:00", "03-16 20:00"),
        ("es", "el 20 de mar a las 19:00", "03-20 19:00"),
        ("es", "viernes 19 a las 21:00", "03-19 21:00"),
        ("es", "hoy a las 12 y media de la noche", "03-11 00:30"),
        ("es", "mañana a la una de la tarde", "03-11 13:00"),
        ("es", "2/4 18:00", "04-02 18:00"),
        ("es", "en una hora y media", "03-10 16:30"),
        ("fr", "demain soir 8h", "03-11 20:00"),
        ("fr", "vendredi dix-huit heures", "03-12 18:00"),
        ("fr", "à 21h", "03-10 21:00"),
        ("fr", "dimanche 9 h 15", "03-14 09:15"),
        ("fr", "après-demain à midi et demi", "03-12 12:30"),
        ("fr", "ce soir à neuf heures moins le quart", "03-10 20:45"),
        ("fr", "tous les jeudis à 20h", "03-11 20:00"),
        ("fr", "le 1er avril à 20h", "04-01 20:00"),
        ("fr", "demain 14h EST", "03-11 20:00"),
        ("fr", "dans un quart d’heure", "03-10 15:15"),
        ("pt_BR", "depois de amanhã às 10h", "03-12 10:00"),
        ("pt_BR", "toda sexta-feira às 19:30h", "03-12 19:30"),
        ("pt_BR", "20h30min", "03-10 20:30"),
        ("pt_BR", "dia 20 às oito e meia da noite", "03-20 20:30"),
        ("pt_BR", "hoje à meia-noite", "03-11 00:00"),
        ("pt_BR", "daqui a dez minutos", "03-10 15:10"),
        ("pt_BR", "05/04 às 21 horas", "04-05 21:00"),
    ],
)
def test_a_start_can_be_typed_in_the_readers_language(code, typed, meant):
    with speaking(find_language(code)):
        start = read_start(typed, WEDNESDAY_AT_THREE, BERLIN)
    assert f"{datetime.fromtimestamp(start, BERLIN):%m-%d %H:%M}" == meant


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("de", "Freitag halb acht"),
        ("de", "am 20.03"),
        ("fr", "2h"),
        ("fr", "le 16"),
        ("es", "viernes a las 8:30"),
        ("es", "viernes a las 8"),
        ("de", "irgendwann"),
    ],
)
def test_a_start_with_no_one_meaning_is_not_guessed(code, typed):
    with speaking(find_language(code)), pytest.raises(BadStart):
        read_start(typed, WEDNESDAY_AT_THREE, BERLIN)


def test_a_catalogue_edited_since_it_was_compiled_is_read_from_its_source(tmp_path):
    (tmp_path / "it.mo").write_bytes(b"stale")
    os.utime(tmp_path / "it.mo", (0, 0))
    (tmp_path / "it.po").write_text('msgid "Join"\nmsgstr "Entra"\n')
    assert languages._translations(tmp_path / "it").gettext("Join") == "Entra"
