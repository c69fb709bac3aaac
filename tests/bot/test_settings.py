from pathlib import Path

import pytest

from bot.settings import BadSetting, Settings, load_settings, unused_database_url

TYPED_ON_WINDOWS = (
    '# mine\r\n DISCORD_TOKEN = "abc.def" \r\n\r\n'
    'CARDHALL_DATABASE="C:\\new\\tables.db"\r\n'
    "cardhall_computer_pause=' 0 '  # none\r\nCARDHALL_SHARD_COUNT=\r\n"
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_an_env_file_saved_on_windows_works(encoding):
    mark = "\ufeff" if encoding == "utf-16-be" else ""
    Path(".env").write_bytes((mark + TYPED_ON_WINDOWS).encode(encoding))
    settings = Settings()
    assert settings.discord_token.get_secret_value() == "abc.def"
    assert (str(settings.database), settings.computer_pause, settings.shard_count) == (
        r"C:\new\tables.db",
        0,
        None,
    )


def test_the_environment_wins_over_the_file_unless_it_is_blank(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=abc\nCARDHALL_COMPUTER_PAUSE=1\n")
    monkeypatch.setenv("CARDHALL_COMPUTER_PAUSE", "2")
    monkeypatch.setenv("DISCORD_TOKEN", " ")
    assert (Settings().computer_pause, Settings().discord_token.get_secret_value()) == (2, "abc")


def test_the_example_file_changes_no_default_and_names_every_setting():
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    defaults = Settings()
    Path(".env").write_text(example.replace("# CARDHALL_", "CARDHALL_"))
    assert Settings() == defaults
    assert all(f"{name.upper()}=" in example for name in Settings.model_fields)


def test_a_value_is_read_as_written_beside_another_programs_long_one():
    Path(".env").write_text('KEY="one\ntwo"\nexport CARDHALL_DATABASE=${HOME}.db\n')
    assert Settings().database == Path("${HOME}.db")


def test_a_lone_database_url_is_pointed_out_and_not_used(monkeypatch):
    assert unused_database_url(load_settings()) == ""
    Path(".env").write_text("DATABASE_URL=postgresql://hall:hush@db/hall")
    assert load_settings().store == Path("cardhall.db")
    assert unused_database_url(load_settings()).endswith("set CARDHALL_DATABASE_URL")
    monkeypatch.setenv("CARDHALL_DATABASE_URL", "postgresql://hall:hush@db/hall")
    assert unused_database_url(load_settings()) == ""


def test_shard_ids_are_a_list(monkeypatch):
    monkeypatch.setenv("CARDHALL_SHARD_COUNT", "4")
    monkeypatch.setenv("CARDHALL_SHARD_IDS", "0, 3")
    assert Settings().shard_ids == [0, 3]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("CARDHALL_COMPUTER_PAUSE=soon", 'CARDHALL_COMPUTER_PAUSE is "soon": should be a valid number'),
        ("CARDHALL_COMPUTER_PAUSE=-1", "greater than or equal to 0"),
        ("CARDHALL_COMPUTER_PAUSE=nan", "CARDHALL_COMPUTER_PAUSE"),
        ("CARDHALL_LOG_LEVEL=loud", "'DEBUG', 'INFO', 'WARNING' or 'ERROR'"),
        ("CARDHALL_SHARD_IDS=1", "CARDHALL_SHARD_COUNT, which must be set"),
        ("DISCORD_TOKEN=Bot hush", "DISCORD_TOKEN cannot be used"),
        ("CARDHALL_DATABASE=postgresql://hall:hush@db/hall", "URL belongs in CARDHALL_DATABASE_URL"),
        ("CARDHALL_DATABASE=jdbc:Postgres://db/hall?password=hush", "URL belongs in CARDHALL_DATABASE_URL"),
        ("CARDHALL_DATABASE=mysql://hall:hush@db/hall", "it names a file"),
        ("\n\nhush", "Line 3 of .env is not NAME=value"),
        ('DISCORD_TOKEN="hush', "Line 1 of .env"),
        ("A=1\n\n\nDISCORD_TOKEN: hush", "Line 4 of .env"),
    ],
)
def test_a_bad_setting_is_one_line_that_names_it_and_never_the_token(line, cause):
    Path(".env").write_text(line)
    with pytest.raises(BadSetting) as refused:
        load_settings()
    assert cause in str(refused.value)
    assert "\n" not in str(refused.value)
    assert "hush" not in str(refused.value)
